"""Rules files, and the bundled ones."""

import functools
import os
from collections.abc import Iterator
from typing import Any, Self

from evenhand import _keywords, _native
from evenhand._errors import BadInputError, warn
from evenhand._keywords import FilePath
from evenhand._result import Result
from evenhand._tables import Table, in_notebook, preformatted

# Checking the rules again would take longer than solving a small game does.
parse = functools.lru_cache(maxsize=32)(_native.Rules)


class Rules:
    """The rules of a game, checked.

    >>> rules = Rules("players 2\\nparam sides = 6\\nturn { if roll(1..sides) == 1 { win } }")
    >>> rules.params
    {'players': 2, 'sides': 6}

    Args:
        text: The rules themselves.
        name: What errors call them. It is also their title, unless they have one.

    Raises:
        BadInputError: With the place of the first mistake.
    """

    def __init__(self, text: str, name: str = "<rules>") -> None:
        self._load(_keywords.text("name", name), _keywords.text("text", text).encode())

    @classmethod
    def read(cls, path: FilePath) -> Self:
        """The rules in a file."""
        path = _keywords.path("path", path)
        return cls.__new__(cls)._load(shown_name(path), _native.Rules.read(path))

    @classmethod
    def named(cls, name: str) -> Self:
        """A bundled game, or else the rules in the file of that name."""
        if "\n" in _keywords.text("name", name) or ("{" in name and not os.path.exists(name)):
            raise BadInputError(
                "a string names a game, and this looks like its rules",
                "write `evenhand.Rules(text)`",
            )
        if name == "-":
            return cls.read(name)
        source, warning = _native.Rules.find(name)
        if warning:
            warn(warning)
        return cls.__new__(cls)._load(name, source)

    @property
    def text(self) -> str:
        """The rules as they are written."""
        return self._native.text

    @property
    def title(self) -> str:
        """The game's title."""
        return self._native.title

    @property
    def params(self) -> dict[str, int]:
        """Each parameter's default, `players` first."""
        return dict(self._native.defaults())

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Rules of {self.title!r}>"

    def __eq__(self, other: object) -> bool:
        return (
            self.__getstate__() == other.__getstate__()
            if isinstance(other, Rules)
            else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __getstate__(self) -> tuple[str, str]:
        return self._native.name, self.text

    def __setstate__(self, state: tuple[str, str]) -> None:
        self._native = parse(state[0], state[1].encode())

    def _repr_html_(self) -> str:
        return in_notebook(preformatted(self.text))

    def _load(self, name: str, source: bytes) -> Self:
        self._native = parse(name, source)
        for warning in self._native.warnings:
            warn(warning)
        return self


def shown_name(path: os.PathLike[str]) -> str:
    """A path can have bytes that are no text."""
    return os.fsencode(path).decode(errors="replace")


Game = str | os.PathLike[str] | Rules


def rules_of(game: Any) -> _native.Rules:
    if isinstance(game, str):
        return Rules.named(game)._native
    if isinstance(game, os.PathLike):
        return Rules.read(game)._native
    if not isinstance(game, Rules):
        raise _keywords.wrong_type("game", "a bundled game's name, a path or `Rules`", game)
    return game._native


class Games(Result):
    """The bundled games. It iterates over their names, and `games()["pig"]` gives one's rules.

    `to_pandas()` has each one's title and parameters.
    """

    def __iter__(self) -> Iterator[str]:
        return (game["name"] for game in self._json["games"])

    def __len__(self) -> int:
        return len(self._json["games"])

    def __getitem__(self, name: str) -> Rules:
        if name not in list(self):
            raise KeyError(name)
        return Rules.named(name)

    def _table(self) -> Table:
        def row(game: Any) -> list[str]:
            params = " ".join(f"{name}={value}" for name, value in game["params"].items())
            return [game["name"], game["title"], params]

        return Table(["name", "title", "params"], [row(game) for game in self._json["games"]], 1)

    def _fragment(self) -> str:
        return self._table().to_html()


def games() -> Games:
    """The bundled games.

    >>> games()["pig"].params
    {'players': 2, 'goal': 100, 'head_start': 0}
    """
    return Games(_native.games())
