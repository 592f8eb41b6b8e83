"""A long call shows progress, lets other threads run, and can be interrupted."""

import _thread
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import guardbreak as gb

# Days of work, so a test that ends has stopped it.
ENDLESS = {"example": "tollgate", "fights": 10**11, "threads": 1}


def interrupt_soon():
    """The timer's thread can only run while the call lets go of the interpreter."""
    # A process that a script put in the background starts with interrupts ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, _thread.interrupt_main).start()


@pytest.mark.parametrize("function", [gb.run, gb.matrix])
def test_an_interrupt_ends_a_call(function):
    with pytest.raises(KeyboardInterrupt):
        interrupt_soon()
        function(**ENDLESS)
    assert gb.run(fights=2).summary["fights"][0] == 2


def test_an_interrupt_ends_a_step():
    world = gb.World(fights=1000)
    with pytest.raises(KeyboardInterrupt):
        interrupt_soon()
        world.step(ticks=10**8)
    assert 0 < world.tick < 10**8


def test_progress_is_heard_on_the_caller_s_thread_and_can_end_the_call():
    heard = []

    def listen(done, fights):
        heard.append((done, fights, threading.current_thread()))
        if len(heard) == 3:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        gb.run(**ENDLESS, progress=listen)
    assert heard == sorted(heard, key=lambda it: it[0])
    assert {it[1:] for it in heard} == {(8 * 10**11, threading.current_thread())}


def hash_of(seed):
    return gb.run(fights=20, seed=seed).hash


def test_threads_can_call_at_once():
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(hash_of, range(8))) == list(map(hash_of, range(8)))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system does not fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_has_threads_of_its_own():
    expected = hash_of(1)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(hash_of, [1]).get(timeout=120) == expected
