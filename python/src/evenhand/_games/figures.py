"""The parts of a solved game, each read from its JSON."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from evenhand._result import fraction, integer

Method = Literal["exact", "bounded", "equilibrium", "simulated"]

# `repr` leaves out a longer fraction.
LONGEST_SHOWN = 60


@dataclass(frozen=True, repr=False)
class Figure:
    """A chance or a mean. `float()` gives its value.

    Attributes:
        value: As a float: for an exact figure, the nearest.
        error: How far the truth may be from that. It is proven, or in a simulation covers 99%.
    """

    value: float
    error: float
    _fraction: str | None = None

    @cached_property
    def exact(self) -> Fraction | None:
        """The fraction, if it was found."""
        return None if self._fraction is None else fraction(self._fraction)

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)

    def __repr__(self) -> str:
        is_long = self._fraction and len(self._fraction) > LONGEST_SHOWN
        exact = "Fraction(…)" if is_long else repr(self.exact)
        return f"Figure(value={self.value!r}, error={self.error!r}, exact={exact})"


def figure(json: Any) -> Figure:
    return Figure(float(json["value"]), float(json["error"]), json.get("exact"))


def figures(json: Any) -> list[Figure]:
    return [figure(it) for it in json]


@dataclass(frozen=True)
class Choice:
    """The choice at which `after` stopped.

    Attributes:
        seat: Who chooses.
        options: What each option is worth to the chooser's side, in wins or in points.
        best: The best option.
        chances: In an equilibrium, how often best play takes each option.
    """

    seat: int
    options: dict[str, Figure]
    best: str
    chances: dict[str, float] | None


def choice(json: Any) -> Choice:
    options = json["options"]
    chances = {it["option"]: it["chance"] for it in options if "chance" in it}
    worths = {it["option"]: figure(it["worth"]) for it in options}
    return Choice(json["seat"], worths, options[json["best"]]["option"], chances or None)


@dataclass(frozen=True)
class Length:
    """How long games last.

    Attributes:
        method: How it was found.
        distribution: The chance of each number of turns.
        longer: The chance of more turns than are listed.
        median, p90, p99: Percentiles of the turns. Each is `None` if too many games never end.
    """

    method: Method
    distribution: dict[int, Figure]
    longer: Figure
    median: int | None
    p90: int | None
    p99: int | None


def length(json: Any) -> Length:
    chances = {it["turns"]: figure(it["chance"]) for it in json["distribution"]}
    percentiles = json["median"], json["p90"], json["p99"]
    return Length(json["method"], chances, figure(json["longer"]), *percentiles)


@dataclass(frozen=True)
class Record:
    """One value of a `record` in the rules.

    Attributes:
        seats: For each seat, how many times a game it records this value.
        wins: The mean share of the wins of whoever records it.
    """

    seats: list[Figure]
    wins: Figure


def records(json: Any) -> dict[str, Record]:
    return {it["value"]: Record(figures(it["seats"]), figure(it["wins"])) for it in json}


@dataclass(frozen=True)
class Distribution:
    """One seat's totals of a tally.

    Attributes:
        distribution: The chance of each total.
        at_least: The chance of that total or more.
        other: The chance of a total too rare to list, or of a game that never ends.
        deviation: The standard deviation.
        p1, p10, median, p90, p99: Percentiles. Each is `None` if too many games never end.
    """

    distribution: dict[int, Figure]
    at_least: dict[int, Figure]
    other: Figure
    deviation: float | None
    p1: int | None
    p10: int | None
    median: int | None
    p90: int | None
    p99: int | None


@dataclass(frozen=True)
class Spread:
    """How a tally's total varies from game to game.

    Attributes:
        label: The tally's.
        method: How it was found.
        seats: Each seat's totals.
    """

    label: str
    method: Method
    seats: list[Distribution]


def spread(json: Any) -> Spread:
    def of_seat(seat: Any) -> Distribution:
        def by_total(field: str) -> dict[int, Figure]:
            return {integer(it["total"]): figure(it[field]) for it in seat["distribution"]}

        marks = (seat[name] for name in ["p1", "p10", "median", "p90", "p99"])
        percentiles = (None if mark is None else integer(mark) for mark in marks)
        other, deviation = figure(seat["other"]), seat["deviation"]
        return Distribution(
            by_total("chance"), by_total("at_least"), other, deviation, *percentiles
        )

    return Spread(json["label"], json["method"], [of_seat(seat) for seat in json["seats"]])
