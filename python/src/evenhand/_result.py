"""What all results have."""

import json
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar, overload

from evenhand import _keywords, _native
from evenhand._errors import Error, LimitError
from evenhand._keywords import FilePath
from evenhand._tables import Table, in_notebook, preformatted

if TYPE_CHECKING:
    import pandas

R = TypeVar("R", bound="Result")
T = TypeVar("T")

# `repr` shows no more of the text than this.
MOST_LINES = 120
MOST_CHARACTERS = 20_000


class Reports(Protocol):
    """The texts that a result can be written as. Its fields are read from those that are JSON."""

    @property
    def forms(self) -> list[str]: ...
    def render(self, form: str, most: int | None = None) -> str: ...
    def part(self, place: int) -> "Reports | None": ...


class Stored:
    """Reports as plain strings. A pickle holds only these, so that later releases can read it."""

    def __init__(self, reports: Reports, parts: int = 0) -> None:
        self.texts = {form: text_or_error(reports, form) for form in reports.forms}
        self.parts = [Stored(part) if part else None for part in map(reports.part, range(parts))]

    @property
    def forms(self) -> list[str]:
        return list(self.texts)

    def render(self, form: str, most: int | None = None) -> str:
        if isinstance(text := self.texts[form], Error):
            raise text
        return text

    def part(self, place: int) -> "Stored | None":
        return self.parts[place]


def text_or_error(reports: Reports, form: str) -> str | Error:
    try:
        return reports.render(form)
    except LimitError as error:
        return error.with_traceback(None)


def integer(digits: str | int) -> int:
    """Python itself refuses some thousands of digits."""
    if isinstance(digits, int) or len(digits) < sys.int_info.str_digits_check_threshold:
        return int(digits)
    return _native.parse_integer(digits)


def fraction(text: str) -> Fraction:
    numerator, _, denominator = text.partition("/")
    return Fraction(integer(numerator), integer(denominator or 1))


def attribute(function: "Callable[[R], T]") -> "cached_property[T]":
    """A property that is worked out once, from a copy of the result that nobody else has.

    So sorting one list that a result gave does not change what its other attributes say.
    """
    return cached_property(wraps(function)(lambda result: function(result._copy())))


class Result(ABC):
    """An answer. `str()` gives the command's report, and a notebook shows it with any charts.

    Its attributes have the names and the meanings of the fields in the command's JSON. It can
    be compared and pickled.
    """

    def __init__(self, reports: Reports) -> None:
        self._reports = reports

    def to_pandas(self) -> "pandas.DataFrame":
        """Its table. The class says what that holds."""
        return self._copy()._table().to_pandas()

    @overload
    def to_json(self) -> str: ...
    @overload
    def to_json(self, path: FilePath) -> None: ...
    def to_json(self, path: FilePath | None = None) -> str | None:
        """Gives the command's JSON, or writes it to a file."""
        return self._give_or_write("json", path)

    @overload
    def to_csv(self) -> str: ...
    @overload
    def to_csv(self, path: FilePath) -> None: ...
    def to_csv(self, path: FilePath | None = None) -> str | None:
        """Gives the command's CSV, or writes it to a file."""
        return self._give_or_write("csv", path)

    def __str__(self) -> str:
        return self._reports.render("text").rstrip("\n")

    def __repr__(self) -> str:
        try:
            text = self._reports.render("text", MOST_CHARACTERS).rstrip("\n")
        except LimitError as error:
            return f"<{type(self).__name__}: {error.message}>"
        head = "\n".join(text[:MOST_CHARACTERS].split("\n")[:MOST_LINES])
        return head if head == text else f"{head}\n… print() shows all of it."

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        return type(self) is type(other) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (Stored(self._reports),)

    def _repr_html_(self) -> str:
        return in_notebook(self._copy()._fragment())

    def _copy(self) -> Self:
        return type(self)(self._reports)

    def _fragment(self) -> str:
        return preformatted(repr(self))

    @abstractmethod
    def _table(self) -> Table: ...

    @cached_property
    def _json(self) -> Any:
        return self._load("json")

    def _load(self, form: str) -> Any:
        return json.loads(self._reports.render(form))

    def _identity(self) -> str:
        text = text_or_error(self._reports, "json")
        return text if isinstance(text, str) else str(self)

    def _give_or_write(self, form: str, path: FilePath | None) -> str | None:
        if path is None:
            return self._reports.render(form)
        _native.write_file(_keywords.path("path", path), self._reports.render(form))
        return None
