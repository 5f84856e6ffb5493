"""Sheets and lists of names, from the forms that Python has them in."""

import datetime
import decimal
import math
import numbers
import os
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Union

from evenhand._errors import BadInputError, warn
from evenhand._keywords import (
    LARGEST_SURE_FLOAT,
    FilePath,
    is_many,
    path,
    positive,
    unsigned,
    wrong_type,
)
from evenhand.deal._deals import Sheeted

if TYPE_CHECKING:
    import pandas

Rows = Iterable[Iterable[object]] | Iterable[Mapping[Any, object]] | Mapping[Any, Iterable[object]]
Sheet = Union[FilePath, "pandas.DataFrame", Rows, Sheeted]
Names = int | FilePath | Iterable[str | int]

# What pandas calls a column whose heading is blank, and one whose heading it has seen before.
UNNAMED = re.compile(r"Unnamed: \d+")
SECOND = re.compile(r"(.+)\.\d+")


def sheet(value: Any) -> Path | list[list[str]]:
    if isinstance(value, str) and "\n" in value:
        raise BadInputError(
            "a string names a sheet's file, and this has several lines", "give its rows as a list"
        )
    if isinstance(value, str | os.PathLike):
        return path("sheet", value)
    if isinstance(value, Sheeted):
        # With any title above the headings.
        return list(value._load("sheet")["rows"])
    return [[cell("sheet", it) for it in row] for row in rows(value)]


def rows(value: Any) -> Iterable[Iterable[object]]:
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(value, pandas.DataFrame):
        return frame_rows(value)
    if hasattr(value, "to_dicts"):
        # A Polars frame iterates over its columns, which would be taken for rows.
        return [value.columns, *value.rows()]
    if isinstance(value, Mapping):
        if not all(is_many(it) and not isinstance(it, Mapping) for it in value.values()):
            raise wrong_type("sheet", "a list of cells for each heading", value)
        columns = [[heading, *cells] for heading, cells in value.items()]
        if len(set(map(len, columns))) > 1:
            raise BadInputError("the sheet's columns differ in length", 'fill the gaps with ""')
        return zip(*columns, strict=True)
    found = list(value) if is_many(value) else [value]
    if found and all(isinstance(row, Mapping) for row in found):
        headings = list({heading: None for row in found for heading in row})
        return [headings, *([row.get(heading) for heading in headings] for row in found)]
    if not all(is_many(row) and not isinstance(row, Mapping) for row in found):
        raise wrong_type("sheet", "a path, a DataFrame or rows; plain names go in `players`", value)
    return found


def frame_rows(frame: "pandas.DataFrame") -> Iterable[Iterable[object]]:
    if frame.columns.nlevels > 1:
        raise BadInputError(
            "the DataFrame has several rows of headings", "give each column one name"
        )
    # An index of bare numbers is only what pandas counts the rows by.
    index = frame.index
    has_labels = any(name is not None for name in index.names) or index.dtype.kind not in "iu"
    levels = range(index.nlevels) if has_labels and len(index) else []
    # One that was set with `drop=False` is among the columns too.
    levels = [level for level in levels if index.names[level] not in frame.columns]
    headings = [*(index.names[level] for level in levels), *frame.columns]
    columns = [*(index.get_level_values(it) for it in levels), *(it for _, it in frame.items())]
    for heading in map(str, frame.columns):
        if (twin := SECOND.fullmatch(heading)) and twin[1] in frame.columns:
            warn(f"`{heading}` may be pandas' name for a second `{twin[1]}`, and counts as another")
    blanked = [None if UNNAMED.fullmatch(str(heading)) else heading for heading in headings]
    return [blanked, *zip(*columns, strict=True)]


def cell(name: str, value: Any) -> str:
    """The text that a spreadsheet would show for it."""
    if isinstance(value, str):
        return str.__str__(value)
    pandas = sys.modules.get("pandas")
    if value is None or (pandas and (value is pandas.NA or value is pandas.NaT)):
        return ""
    if is_many(value) and not isinstance(value, Mapping):
        return "; ".join(listed(name, value))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, numbers.Integral | decimal.Decimal):
        return str(value)
    if isinstance(value, numbers.Real):
        # A gap in a column of whole numbers makes pandas turn them all into floats.
        number = float(value)
        is_whole = number.is_integer() and abs(number) <= LARGEST_SURE_FLOAT
        return "" if math.isnan(number) else str(int(number)) if is_whole else str(value)
    if isinstance(value, datetime.datetime):
        is_a_day = value.time() == datetime.time()
        return value.date().isoformat() if is_a_day else value.isoformat(" ")
    if type(value).__module__ == "numpy":
        is_time = value.dtype.kind == "M"
        return cell(name, (value.astype("datetime64[us]") if is_time else value).item())
    if isinstance(value, bytes | Mapping):
        raise wrong_type(name, "text, numbers and dates", value)
    return str(value)


def single(name: str, value: object) -> str:
    if is_many(value):
        raise wrong_type(name, "one name or heading here", value)
    return cell(name, value)


def day(name: str, value: object) -> str:
    return single(name, value.date() if isinstance(value, datetime.datetime) else value)


def listed(name: str, values: Any) -> list[str]:
    if isinstance(values, Mapping) or hasattr(values, "columns"):
        raise wrong_type(name, "a list; what goes with each name belongs in the sheet", values)
    # Such a Series has names on one side and numbers on the other, and either could be meant.
    index: Any = getattr(values, "index", None)
    if hasattr(index, "dtype") and index.dtype.kind == "O" and values.dtype.kind in "iuf":
        raise wrong_type(name, "a list, such as its `.index` or its `.tolist()`", values)
    found = [single(name, value) for value in values]
    # A set's order changes from run to run, and a seed must keep its deal.
    return sorted(found) if isinstance(values, set | frozenset) else found


def one_or_more(name: str, value: Any) -> list[str]:
    return listed(name, value) if is_many(value) else [cell(name, value)]


def one_line(name: str, value: str) -> str:
    if "\n" in value.strip():
        raise BadInputError(
            f"`{name}` has several lines", "give a list, such as its `.splitlines()`"
        )
    return value


def people(name: str, value: Any) -> list[str]:
    """Commas part the names in a string, and a number is somebody's name."""
    if isinstance(value, str):
        return one_line(name, value).removesuffix(",").split(",")
    return one_or_more(name, value)


def names(name: str, value: Any) -> str | Path | list[str]:
    """A string is read as the command does: as a count, a comma list or the name of a file."""
    if isinstance(value, os.PathLike) or (isinstance(value, str) and value == "-"):
        return path(name, value)
    if isinstance(value, str):
        return one_line(name, value)
    return listed(name, value) if is_many(value) else str(unsigned(name, value))


def items(name: str, value: Any) -> str | Path | list[str]:
    if not isinstance(value, Mapping):
        return names(name, value)
    places = {item: positive(f"{name}[{item!r}]", count) for item, count in value.items()}
    return [f"{single(name, item)}*{count}" for item, count in places.items()]
