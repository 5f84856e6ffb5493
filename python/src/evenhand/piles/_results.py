"""The answers about take-away games."""

from typing import Literal

from evenhand._result import Result, attribute, integer
from evenhand._tables import Table


class Starts(Result):
    """How many starts each player wins. `to_pandas()` has the three counts in one row."""

    @attribute
    def first(self) -> int:
        """The starts that the first player wins."""
        return integer(self._json["first"])

    @attribute
    def second(self) -> int:
        """The starts that the second player wins."""
        return integer(self._json["second"])

    @attribute
    def total(self) -> int:
        """All the starts."""
        return integer(self._json["total"])

    def _table(self) -> Table:
        return Table(["first", "second", "total"], [[self.first, self.second, self.total]])


class Verdict(Result):
    """Who wins from a position. `to_pandas()` has a row for each move, with what it `leaves`."""

    @property
    def winner(self) -> Literal["first", "second"]:
        """The player who wins with best play."""
        return "first" if self._json["winner"] == "first" else "second"

    @attribute
    def moves(self) -> list[list[int]]:
        """The piles after each winning move. Empty ones are left out, except in "wythoff"."""
        return [[integer(size) for size in piles] for piles in self._json["moves"]]

    @property
    def more_moves(self) -> bool:
        """Whether there were too many winning moves to list."""
        return bool(self._json.get("more_moves"))

    def _table(self) -> Table:
        return Table(["leaves"], [[tuple(piles)] for piles in self.moves])


class Values(Result):
    """The nim-value of each pile. `to_pandas()` has them by the pile's size.

    The text can show a period for a range of any length, but the attributes raise `LimitError` if
    the values are too many to list.
    """

    @attribute
    def sizes(self) -> range:
        """The sizes of the piles."""
        start = integer(self._json["from"])
        return range(start, start + len(self.values))

    @attribute
    def values(self) -> list[int]:
        """A value for each size. The player to move loses if those of the piles XOR to 0."""
        return [integer(value) for value in self._json["values"]]

    def _table(self) -> Table:
        return Table(["pile", "value"], list(zip(self.sizes, self.values, strict=True)), 1)


class Period(Result):
    """A proven repetition of the nim-values. `to_pandas()` has both numbers in one row."""

    @property
    def start(self) -> int:
        """The least size from which the values repeat."""
        return integer(self._json["start"])

    @property
    def length(self) -> int:
        """How many values repeat."""
        return integer(self._json["length"])

    def _table(self) -> Table:
        return Table(["start", "length"], [[self.start, self.length]])
