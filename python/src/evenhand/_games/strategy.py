"""What best play chooses."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

from evenhand import _keywords, _native
from evenhand._games.arguments import Script, entry, script_text
from evenhand._games.odds import Odds
from evenhand._keywords import FilePath
from evenhand._tables import MOST_ROWS, Table, in_notebook
from evenhand._work.limits import Limits
from evenhand._work.waiting import finish

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Decision:
    """What best play does at one choice.

    Attributes:
        option: The option that it takes, as a script spells it. With secrets, the likeliest.
        chances: The chance of each option that it may take. Only secrets call for more than one.
    """

    option: str
    chances: dict[str, float]


class Strategy:
    """Best play in every position that any play can reach.

    It keeps the solved game in memory. A pickle has the rules in its place, and solves them again
    when it is first asked something.

    Attributes:
        odds: The figures that these choices give.
    """

    def __init__(self, rules: _native.Rules, question: dict[str, Any], limits: Limits) -> None:
        self._question = (rules.name, rules.text, question)
        self._limits = limits
        self.odds = Odds(self._solved[1])

    def choice_after(self, script: Script = "") -> Decision | None:
        """The choice that is due after these rolls, cards and choices.

        `None` if chance decides next, the chooser does not play their best, or the game is over.
        """
        return self._choice(None, script)

    def choice_in(self, position: Mapping[str, int | str], script: Script = "") -> Decision | None:
        """The same, for a script that starts at the top of a turn in this position.

        Args:
            position: A value for each variable, under the headings of the table: `"me.score"` for
                the player to move, and `"next.score"` for the one after.
            script: What has happened so far in the turn.
        """
        if not hasattr(position, "items"):
            raise _keywords.wrong_type("position", "a dict", position)
        return self._choice(
            [(name, entry(name, value)) for name, value in position.items()], script
        )

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each choice that is left to best play, with the columns of `to_csv`."""
        headings, *rows = finish(self._solved[0].rows(None, self._limits), self._limits)
        # A roll or an option can look like a number, but is an entry of a script.
        columns = [
            cells if heading in {"so far this turn", "option", "seen"} else numbers_or_text(cells)
            for heading, *cells in zip(headings, *rows, strict=True)
        ]
        return Table(headings, list(zip(*columns, strict=True))).to_pandas()

    @overload
    def to_csv(self) -> str: ...
    @overload
    def to_csv(self, path: FilePath) -> None: ...
    def to_csv(self, path: FilePath | None = None) -> str | None:
        """Gives the table that the command's `--strategy` writes, or writes it."""
        if path is None:
            return finish(self._solved[0].csv(self._limits), self._limits)
        finish(self._solved[0].write_csv(_keywords.path("path", path), self._limits), self._limits)
        return None

    def __repr__(self) -> str:
        return f"<Strategy for {self.odds.game!r} at {self.odds.params}>"

    def __eq__(self, other: object) -> bool:
        return self._question == other._question if isinstance(other, Strategy) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.odds)

    def __getstate__(self) -> dict[str, Any]:
        return {
            "question": self._question,
            "max_memory": self._limits.max_memory,
            "odds": self.odds,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._question, self.odds = state["question"], state["odds"]
        self._limits = Limits(max_memory=state["max_memory"], progress=True)

    def _repr_html_(self) -> str:
        headings, *rows = finish(self._solved[0].rows(MOST_ROWS + 1, self._limits), self._limits)
        return in_notebook(Table(headings, rows).to_html())

    @cached_property
    def _solved(self) -> tuple[_native.Strategy, _native.Reports]:
        name, text, question = self._question
        rules = _native.Rules(name, text.encode())
        return finish(_native.strategy(rules, question, self._limits), self._limits)

    def _choice(self, position: list[tuple[str, str]] | None, script: Script) -> Decision | None:
        work = self._solved[0].choice(position, script_text("script", script), self._limits)
        found = finish(work, self._limits)
        return found and Decision(found[0], dict(found[1]))


def numbers_or_text(cells: list[str]) -> list[Any]:
    """A column as numbers, if all its filled cells are."""
    for kind in (int, float):
        try:
            return [kind(cell) if cell else None for cell in cells]
        except ValueError:
            continue
    return cells
