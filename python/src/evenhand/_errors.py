"""Why there is no answer."""

import sys
import traceback
import warnings
from collections.abc import Iterable
from types import FrameType


class Error(Exception):
    """The base of evenhand's errors. As a string it has the line, a caret and the hint.

    Attributes:
        message: The cause, without its place.
        hint: What to do about it, if anything.
        notes: More about the cause, such as a script that leads to it.
        line, column: The place in the rules, from 1, if the cause has one.
    """

    __module__ = "evenhand"

    def __init__(
        self,
        message: str,
        hint: str | None = None,
        notes: Iterable[str] = (),
        place: tuple[int, int] | None = None,
        report: str | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.notes = list(notes)
        self.line = place[0] if place else None
        self.column = place[1] if place else None
        self._report = report or (f"{message}\n  = help: {hint}" if hint else message)

    def __str__(self) -> str:
        return self._report

    def _render_traceback_(self) -> list[str]:
        """What IPython shows: the caller's own lines, and none of this package's."""
        frames = traceback.walk_tb(self.__traceback__)
        own = [(frame, line) for frame, line in frames if package_of(frame) == "__main__"]
        # The line that runs a cell magic is not one that anybody wrote.
        own = [it for it in own if "run_cell_magic" not in it[0].f_code.co_names]
        calls = [f"line {it.lineno}: {it.line}" for it in traceback.StackSummary.extract(own)]
        return [*calls, *f"{type(self).__name__}: {self}".splitlines()]


class BadInputError(Error, ValueError):
    """The rules, a parameter, a sheet or another input is wrong."""

    __module__ = "evenhand"


class ImpossibleError(Error):
    """What was asked for is proven not to exist, such as a deal that keeps all the rules."""

    __module__ = "evenhand"


class LimitError(Error):
    """The job is past one of the stated limits, such as that on memory."""

    __module__ = "evenhand"


class InputWarning(UserWarning):
    """The rules or the sheet may not say what was meant, or something had to be guessed."""

    __module__ = "evenhand"


def package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def warn(warning: str) -> None:
    """Warns at the line that called into this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and package_of(frame) == "evenhand":
        frame, level = frame.f_back, level + 1
    warnings.warn(warning, InputWarning, stacklevel=level)
