"""A solved or simulated game."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast, get_args

from evenhand._errors import BadInputError
from evenhand._games import figures as read
from evenhand._games.figures import Choice, Figure, Length, Method, Record, Spread
from evenhand._games.result import ChartedResult, GameResult
from evenhand._result import attribute
from evenhand._tables import Table

if TYPE_CHECKING:
    import pandas

T = TypeVar("T")
TableName = Literal["seats", "endings", "tallies", "records", "length", "spread", "choice"]


class Odds(GameResult, ChartedResult):
    """Each seat's chance of winning, and all else that was found."""

    @property
    def method(self) -> Method:
        """How the figures were found, which says what their errors mean."""
        return cast(Method, self._json["method"])

    @attribute
    def seats(self) -> list[Figure]:
        """Each seat's share of the wins, or its team's."""
        return read.figures(self._json["seats"])

    @attribute
    def points(self) -> list[Figure] | None:
        """In a game for points, each seat's mean, or its team's."""
        goal = self._json.get("goal")
        points = goal and goal.get("team_points", self._json["tallies"][goal["tally"]])
        return None if points is None else read.figures(points)

    @attribute
    def goal(self) -> dict[str, str] | None:
        """In a game for points, their `tally`, and their `order`: "highest" or "lowest"."""
        return self._optional("goal", lambda goal: {key: goal[key] for key in ["tally", "order"]})

    @property
    def best_seat(self) -> int:
        """The lowest seat that is not provably worse than another."""
        return int(self._json["best_seat"])

    @attribute
    def gap(self) -> Figure:
        """How far apart the best seat and the worst are, in points or else in wins."""
        return read.figure(self._load("more")["gap"])

    @attribute
    def teams(self) -> list[str] | None:
        """Each seat's team, if there are teams."""
        return cast(list[str] | None, self._json.get("teams"))

    @attribute
    def endings(self) -> dict[str, Figure]:
        """The chance of each `end` with a label, and of "never ends"."""
        return {label: read.figure(it) for label, it in self._json["endings"].items()}

    @attribute
    def plain_end(self) -> Figure | None:
        """The chance of an `end` with no label, if play can reach one."""
        return None if (json := self._load("more")["plain_end"]) is None else read.figure(json)

    @attribute
    def tallies(self) -> dict[str, list[Figure] | None]:
        """For each tally, each seat's mean, or `None` if play can go on for ever."""
        return self._by_label("tallies", read.figures)

    @attribute
    def records(self) -> dict[str, dict[str, Record] | None]:
        """For each label of `record`, its values, or `None` if play can go on for ever."""
        return self._by_label("records", read.records)

    @attribute
    def mean_turns(self) -> Figure | None:
        """The mean number of turns, or `None` if play can go on for ever."""
        return self._optional("mean_turns", read.figure)

    @attribute
    def regret(self) -> Figure | None:
        """The most that a side could gain if its best-playing seats chose otherwise."""
        return self._optional("regret", read.figure)

    @attribute
    def length(self) -> Length | None:
        """How long games last, if `length` asked for it."""
        return self._optional("length", read.length)

    @attribute
    def spread(self) -> Spread | None:
        """How a tally's total varies, if `spread` asked for it."""
        return self._optional("spread", read.spread)

    @attribute
    def choice(self) -> Choice | None:
        """The choice that is due, if `after` stopped at one."""
        return self._optional("choice", read.choice)

    @property
    def ties(self) -> bool:
        """Whether best play meets equal options, so that other figures could be as right."""
        return bool(self._json.get("ties"))

    @property
    def off_path(self) -> bool:
        """With secrets, whether best play never leads to what the chooser has seen."""
        return bool(self._json.get("off_path"))

    @property
    def race(self) -> bool:
        """Whether the players cannot affect one another, so that `positions` are one player's."""
        return bool(self._json.get("race"))

    @property
    def positions(self) -> int | None:
        """How many positions a turn can start from, unless simulated or an equilibrium."""
        return cast(int | None, self._json["positions"])

    @property
    def information_sets(self) -> int | None:
        """In an equilibrium, how many decisions the players can tell apart."""
        return cast(int | None, self._json.get("information_sets"))

    @property
    def games(self) -> int | None:
        """How many games were simulated."""
        return cast(int | None, self._json.get("games"))

    @property
    def playouts(self) -> int | None:
        """How many playouts there were in all, if a seat searched."""
        return cast(int | None, self._json.get("playouts"))

    @property
    def true_starts(self) -> int:
        """How many searches had to start from the true secrets, and so may have known too much."""
        return int(self._json.get("true_starts", 0))

    def to_pandas(self, table: TableName = "seats") -> "pandas.DataFrame":
        """One of its tables, in which each figure has a column, and then `error` and `exact`.

        Args:
            table: "seats" has each seat's `wins`, or in a game for points its `points`. The others
                are those of the attributes of the same names.
        """
        if table not in get_args(TableName):
            known = ", ".join(get_args(TableName))
            raise BadInputError(f"there is no table {table!r}", f"the tables are {known}")
        return self._copy()._table(table).to_pandas()

    def _table(self, name: TableName = "seats") -> Table:
        match name:
            case "seats" if self.points:
                points = enumerate(zip(self.points, self.seats, strict=True))
                rows = [[seat, *cells(it), wins.value] for seat, (it, wins) in points]
                return Table(["seat", "points", "error", "exact", "wins"], rows, 1)
            case "seats" if self.goal:
                raise BadInputError("play can go on for ever, so there are no mean points")
            case "seats":
                return figure_table(["seat"], "wins", enumerate(self.seats))
            case "endings":
                return figure_table(["ending"], "chance", self._all_endings().items())
            case "tallies":
                means = [
                    (label, seat, mean)
                    for label, seats in self.tallies.items()
                    for seat, mean in enumerate(seats or [])
                ]
                return figure_table(["tally", "seat"], "mean", means)
            case "records":
                times = [
                    [label, value, seat, *cells(mean), record.wins.value]
                    for label, values in self.records.items()
                    for value, record in (values or {}).items()
                    for seat, mean in enumerate(record.seats)
                ]
                return Table(
                    ["record", "value", "seat", "times", "error", "exact", "wins"], times, 3
                )
            case "length":
                length = asked(self.length, "add `length=True`")
                return figure_table(["turns"], "chance", length.distribution.items())
            case "spread":
                chances = [
                    [seat, total, *cells(chance), totals.at_least[total].value]
                    for seat, totals in enumerate(
                        asked(self.spread, "name a tally in `spread=`").seats
                    )
                    for total, chance in totals.distribution.items()
                ]
                return Table(["seat", "total", "chance", "error", "exact", "at_least"], chances, 2)
            case "choice":
                choice = asked(self.choice, "give `after=` a script that stops at a choice")
                return figure_table(["option"], "worth", choice.options.items())

    def _all_endings(self) -> dict[str, Figure]:
        return self.endings | ({"end": self.plain_end} if self.plain_end else {})

    def _optional(self, field: str, convert: Callable[[Any], T]) -> T | None:
        return None if (json := self._json.get(field)) is None else convert(json)

    def _by_label(self, field: str, convert: Callable[[Any], T]) -> dict[str, T | None]:
        labels = self._json.get(field, {}).items()
        return {label: None if json is None else convert(json) for label, json in labels}


def cells(figure: Figure) -> list[object]:
    return [figure.value, figure.error, figure.exact]


def figure_table(keys: list[str], heading: str, rows: Iterable[tuple[Any, ...]]) -> Table:
    """Each row has its keys, and then one figure."""
    lines = [[*row[:-1], *cells(row[-1])] for row in rows]
    return Table([*keys, heading, "error", "exact"], lines, len(keys))


def asked(part: T | None, hint: str) -> T:
    if part is None:
        raise BadInputError("these odds have no such table", hint)
    return part
