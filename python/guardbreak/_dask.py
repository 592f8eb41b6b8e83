"""Shards on a Dask cluster. The extension module cuts them and joins their results; Dask retries those that are lost."""

from __future__ import annotations

from queue import Empty, SimpleQueue
from typing import Any

from . import _native

# `gather` comes back this soon, so that an interrupt is noticed.
GLANCE_SECONDS = 0.1


def game(job: bytes) -> bytes:
    """Makes the job a task, which unlike scattered data outlives the workers that hold it."""
    return job


def shard(bytes_: bytes, job: bytes) -> bytes:
    return _native.play_shard(job, bytes_)


class Cluster:
    """One call's work on a `distributed.Client`."""

    def __init__(self, client: Any) -> None:
        if not hasattr(client, "nthreads"):
            raise TypeError(f"`client` must be a distributed.Client, not {type(client).__name__}")
        self.client, self.threads = client, sum(client.nthreads().values())
        self.job: Any = None
        self.awaited: set[Any] = set()
        self.finished: SimpleQueue[Any] = SimpleQueue()

    def submit(self, job: bytes, shards: list[bytes]) -> None:
        """Starts a round. Every round has the same job."""
        if self.job is None:
            self.job = self.client.submit(game, job, pure=False)
        futures = self.client.map(shard, shards, job=self.job, pure=False)
        self.awaited.update(futures)
        for future in futures:
            future.add_done_callback(self.finished.put)

    def gather(self) -> list[bytes] | None:
        """The results that have come since the last call, or `None` once the round is over."""
        if not self.awaited:
            return None
        try:
            futures = [self.finished.get(timeout=GLANCE_SECONDS)]
        except Empty:
            return []
        futures += [self.finished.get() for _ in range(self.finished.qsize())]
        results = self.client.gather(futures)
        self.awaited.difference_update(futures)
        for future in futures:
            future.release()
        return list(results)

    def cancel(self) -> None:
        """Gives up what is left of the round."""
        if self.awaited:
            self.client.cancel(list(self.awaited))
