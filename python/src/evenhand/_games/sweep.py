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
        given = list(self.runs[0].setting)
        swept = [
            name for name in given if len({run.setting[name] for run in self.runs}) > 1
        ] or given
        solved = [run.odds for run in self.runs if run.odds]
        seats = [f"seat {seat}" for seat in range(max(len(odds.seats) for odds in solved))]
        endings = list(
            {f"ending {label}": None for odds in solved for label in odds._all_endings()}
        )
        refused = ["refused"] * (len(solved) < len(self.runs))
        headings = [*seats, "gap", "error", "mean_turns", *endings, *refused]

        def row(run: Run) -> list[object]:
            cells: dict[str, object] = {"refused": run.refused}
            if odds := run.odds:
                figures = dict(
                    zip(seats, (odds.points or []) if odds.goal else odds.seats, strict=False)
                )
                figures |= {"gap": odds.gap} if figures else {}
                cells["error"] = max((it.error for it in figures.values()), default=None)
                figures |= {"mean_turns": odds.mean_turns} if odds.mean_turns else {}
                figures |= {f"ending {label}": it for label, it in odds._all_endings().items()}
                cells |= dict.fromkeys(endings, 0.0) | {
                    name: it.value for name, it in figures.items()
                }
            return [*(run.setting[name] for name in swept), *map(cells.get, headings)]

        return Table([*swept, *headings], [row(run) for run in self.runs], len(swept))
