"""What the results of games have in common."""

from typing import overload

from evenhand._keywords import FilePath
from evenhand._result import Result, attribute, integer


class GameResult(Result):
    """A result for one setting of a game."""

    @property
    def game(self) -> str:
        """The game's title."""
        return str(self._json["game"])

    @attribute
    def params(self) -> dict[str, int]:
        """Every parameter's value, `players` first."""
        return {name: integer(value) for name, value in self._json["params"].items()}

    @property
    def seed(self) -> int | None:
        """The seed that gives this again, if chance had a part in it."""
        return None if (seed := self._json.get("seed")) is None else int(seed)


class ChartedResult(Result):
    """A result that has a page with charts."""

    @overload
    def to_html(self) -> str: ...
    @overload
    def to_html(self, path: FilePath) -> None: ...
    def to_html(self, path: FilePath | None = None) -> str | None:
        """Gives a page with charts that needs no other file, or writes it."""
        return self._give_or_write("page", path)

    def _fragment(self) -> str:
        return self._reports.render("fragment")
