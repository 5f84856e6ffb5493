"""One game at many settings."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from evenhand._games.odds import Odds
from evenhand._games.result import ChartedResult
from evenhand._result import Stored, attribute
from evenhand._tables import Table


@dataclass(frozen=True, repr=False)
class Run:
    """One setting of a sweep.

    Attributes:
        setting: The value of each parameter that the sweep was given.
        odds: Its figures, unless the rules turned it down.
        refused: The message of the `require` that turned it down.
    """

    setting: dict[str, int]
    odds: Odds | None
    refused: str | None

    def __repr__(self) -> str:
        outcome = f"gap {self.odds.gap.value:.4g}" if self.odds else f"refused: {self.refused}"
        return f"<Run {self.setting}, {outcome}>"


class Sweep(ChartedResult):
    """A game at every setting.

    `to_pandas()` has a row for each setting, indexed by the parameters that vary. Its columns are
    each seat's wins, or in a game for points its points; the `gap` between the best and the worst;
    the largest `error` of those; `mean_turns`; each ending; and `refused`, if any setting is.
    """

    @attribute
    def runs(self) -> list[Run]:
        """Each setting, in the order in which the last parameter changes fastest."""

        def run(place: int, setting: Any, refused: str | None) -> Run:
            reports = self._reports.part(place)
            return Run(dict(setting), None if reports is None else Odds(reports), refused)

        return [run(place, *it) for place, it in enumerate(self._outline["settings"])]

    @attribute
    def fairest(self) -> Run | None:
        """The run with the least gap; of equal ones, the first. `None` if `players` varies."""
        return None if (place := self._outline["fairest"]) is None else self.runs[place]

    @attribute
    def contenders(self) -> list[Run]:
        """The runs whose gap is not provably wider than another's. A sample may leave several."""
        return [self.runs[place] for place in self._outline["contenders"]]

    @attribute
    def seed(self) -> int | None:
        """The seed that gives this again, if it was simulated."""
        return next(run.odds.seed for run in self.runs if run.odds)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (Stored(self._reports, len(self._outline["settings"])),)

    @cached_property
    def _outline(self) -> Any:
        return self._load("runs")

    def _table(self) -> Table:
        runs = self.runs
        given = list(runs[0].setting)
        varied = [name for name in given if len({run.setting[name] for run in runs}) > 1]
        solved = [run.odds for run in runs if run.odds]
        seats = [f"seat {seat}" for seat in range(max(len(odds.seats) for odds in solved))]
        endings = {f"ending {label}": 0.0 for odds in solved for label in odds._all_endings()}
        refused = ["refused"] if len(solved) < len(runs) else []
        keys, headings = varied or given, [*seats, "gap", "error", "mean_turns", *endings, *refused]

        def row(run: Run) -> list[object]:
            cells = endings | values(run.odds) if run.odds else {"refused": run.refused}
            return [*(run.setting[name] for name in keys), *map(cells.get, headings)]

        return Table([*keys, *headings], [row(run) for run in runs], len(keys))


def values(odds: Odds) -> dict[str, float]:
    """The cells of one setting by their headings, without those that it has no figure for."""
    cells = {f"ending {label}": chance.value for label, chance in odds._all_endings().items()}
    if odds.mean_turns:
        cells["mean_turns"] = odds.mean_turns.value
    if standings := odds.points if odds.goal else odds.seats:
        cells |= {f"seat {seat}": figure.value for seat, figure in enumerate(standings)}
        cells |= {"gap": odds.gap.value, "error": max(it.error for it in [*standings, odds.gap])}
    return cells
