"""What counting and checking find."""

import dataclasses
from typing import Literal

from evenhand._result import Result, attribute, integer
from evenhand._tables import Table


class Count(Result):
    """How many deals there are. If there are none, it is false and its text says why.

    `to_pandas()` has the attributes in one row.
    """

    @property
    def method(self) -> Literal["exact", "estimated"]:
        """An estimate has three significant digits."""
        return "exact" if self._json["method"] == "exact" else "estimated"

    @attribute
    def count(self) -> int:
        """The number of deals, or the estimate of it."""
        return self._number("count")

    @attribute
    def low(self) -> int:
        """The lower end of an estimate's 99% interval, or else the count."""
        return self._number("low")

    @attribute
    def high(self) -> int:
        """Its upper end."""
        return self._number("high")

    def __bool__(self) -> bool:
        return self.count > 0

    def __int__(self) -> int:
        return self.count

    def _number(self, field: str) -> int:
        # A long estimate is written like 1.23e4567.
        mantissa, _, exponent = self._json.get(field, self._json["count"]).partition("e")
        whole, _, decimals = mantissa.partition(".")
        return int(integer(whole + decimals) * 10 ** (int(exponent or 0) - len(decimals)))

    def _table(self) -> Table:
        row = [self.method, self.count, self.low, self.high]
        return Table(["method", "count", "low", "high"], [row])


@dataclasses.dataclass(frozen=True)
class Fault:
    """A broken rule.

    Attributes:
        row, column: As a spreadsheet counts them, from 1, with the headings in a row of their own.
        round, player: The column's heading and the row's name.
        rule: A word for the rule, such as "repeat" or "never".
        message: The same in a sentence.
    """

    row: int
    column: int
    round: str
    player: str
    rule: str
    message: str


class Check(Result):
    """Every rule that a sheet breaks. It is true if there is none.

    `to_pandas()` has a row for each fault.
    """

    @property
    def valid(self) -> bool:
        """Whether no rule is broken."""
        return bool(self._json["valid"])

    @property
    def empty(self) -> int:
        """How many cells are still to be dealt."""
        return int(self._json["empty"])

    @attribute
    def faults(self) -> list[Fault]:
        """Each broken rule."""
        return [Fault(*(json[name] for name in FIELDS)) for json in self._json["faults"]]

    def __bool__(self) -> bool:
        return self.valid

    def _table(self) -> Table:
        return Table(FIELDS, [dataclasses.astuple(fault) for fault in self.faults])


FIELDS = [field.name for field in dataclasses.fields(Fault)]
