"""Mends the data frames that would not get through Arrow."""

import sys
from typing import Any


def for_arrow(frame: Any) -> Any:
    """The same values, in types that its library can send and ours can take."""
    polars, pandas = sys.modules.get("polars"), sys.modules.get("pandas")
    if polars and isinstance(frame, polars.DataFrame):
        # It sends a column of nothing but nulls with a buffer too many.
        return frame.cast({polars.Null: polars.String})
    if pandas and isinstance(frame, pandas.DataFrame):
        # A column from a spreadsheet may mix numbers and text, such as 7 and "8 to 12".
        return frame.astype({name: "string" for name, kind in frame.dtypes.items() if kind == "object"})
    return frame
