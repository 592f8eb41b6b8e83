"""Tables that any Arrow reader takes as they are."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from itertools import islice
from typing import Any, NamedTuple

from . import _native

ROWS_SHOWN = 20


class Column(NamedTuple):
    """What a column holds. The unit and the meaning are also in its Arrow metadata."""

    name: str
    unit: str | None = None
    meaning: str | None = None


class Table:
    """An Arrow table. polars, pyarrow, pandas and DuckDB read it without a copy, and none of them is needed.

    >>> import polars
    >>> summary = gb.run(fights=100).summary
    >>> polars.DataFrame(summary)["fights"].sum()
    1600
    >>> summary["team"][:2], len(summary)
    (['Wren', 'the gate'], 16)

    A table with a row for each fight or blow is not in memory. Each reading plays or reads it a batch at a time.
    """

    def __init__(self, table: _native.Table) -> None:
        self._table, self._rows = table, table.rows

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._table.stream_capsule()

    def __arrow_c_schema__(self) -> object:
        return self._table.schema_capsule()

    @property
    def columns(self) -> list[str]:
        """The columns' names."""
        return list(self.schema)

    @property
    def schema(self) -> dict[str, Column]:
        """Each column's unit and meaning, by its name.

        >>> gb.run(fights=2).summary.schema["win_share"]
        Column(name='win_share', unit='share', meaning='Wins over wins and losses')
        """
        return {name: Column(name, about.get("unit"), about.get("meaning")) for name, about in self._table.fields()}

    def __len__(self) -> int:
        if self._rows is None:
            self._rows = sum(map(len, self._table.read()))
        return self._rows

    def __getitem__(self, column: str) -> list[Any]:
        """A column's values."""
        place = self._table.find(column)
        return [value for batch in self._table.read() for value in batch.column(place)]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """Each row, by the columns' names."""
        batches, names = self._table.read(), self.columns
        for batch in batches:
            for first in range(0, len(batch), 1024):
                columns = map(batch.slice(first, 1024).column, range(len(names)))
                yield from (dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True))

    def batches(self) -> Iterator[Table]:
        """The rows as tables in memory, one after another, so that all need not fit at once.

        >>> sum(len(batch) for batch in gb.run(fights=100).fights.batches())
        800
        """
        return (Table(batch.table()) for batch in self._table.read())

    def to_arrow(self) -> Any:
        """As a `pyarrow.Table`."""
        import pyarrow

        return pyarrow.table(self)

    def to_polars(self) -> Any:
        """As a `polars.DataFrame`."""
        import polars

        return polars.DataFrame(self)

    def to_pandas(self) -> Any:
        """As a `pandas.DataFrame`, for which pandas needs pyarrow."""
        return self.to_arrow().to_pandas()

    def _size(self, shown: int) -> str:
        rows = "The first rows" if self._rows is None else f"{self._rows:,} row{'' if self._rows == 1 else 's'}"
        return rows + (f", of which these are the first {shown}" if shown < (self._rows or 0) else "")

    def __repr__(self) -> str:
        head = next(self._table.read()).slice(0, ROWS_SHOWN)
        return head.text() + self._size(len(head))

    def _repr_html_(self) -> str:
        rows = list(islice(self, ROWS_SHOWN))
        head = "".join(map(_heading, self.schema.values()))
        body = "".join(f"<tr>{''.join(f'<td>{_cell(value)}</td>' for value in row.values())}</tr>" for row in rows)
        table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        return f'<div style="overflow-x:auto">{table}<small>{self._size(len(rows))}</small></div>'


def as_html(text: str) -> str:
    return escape(_native.printable(text))


def _heading(column: Column) -> str:
    about = (column.meaning or "") + (f" ({column.unit})" if column.unit else "")
    return f'<th title="{as_html(about)}">{as_html(column.name)}</th>'


def _cell(value: object) -> str:
    return "" if value is None else f"{value:.6g}" if isinstance(value, float) else as_html(str(value))
