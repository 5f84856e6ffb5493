"""How long work is going, in a notebook or on a terminal."""

import html
import shutil
import sys
from dataclasses import dataclass
from typing import Any

# Quick work shows no progress.
FIRST_SHOWN_SECONDS = 0.7


@dataclass(frozen=True)
class Progress:
    """What a function that is given as `progress` is told, about ten times a second.

    Attributes:
        text: All of it in words, such as "setting 2 of 5, 1,200 of 4,096 positions solved".
        done, total: How far it has come, and the end if that is known. They count the settings
            of a sweep, the seatings of a comparison, or else the work of the stage in hand.
        seconds: The time since the work began.
    """

    text: str
    done: int
    total: int | None
    seconds: float

    def __str__(self) -> str:
        return f"{self.seconds:.0f} s: {self.text}"


def running_ipython() -> Any:
    """The shell that this runs in, if any. It never imports IPython for that."""
    module = sys.modules.get("IPython")
    return module and module.get_ipython()


class Display:
    """One line that is written over and over, and is gone once the work ends."""

    def __init__(self) -> None:
        self._handle: Any = None
        self._width = 0

    def __call__(self, progress: Progress) -> None:
        if progress.seconds < FIRST_SHOWN_SECONDS:
            return
        if hasattr(running_ipython(), "kernel"):
            self._show_in_notebook(progress)
        elif sys.stderr and sys.stderr.isatty():
            self._show_on_terminal(str(progress))

    def clear(self) -> None:
        if self._handle:
            self._handle.update({"text/plain": "", "text/html": ""}, raw=True)
        if self._width:
            self._show_on_terminal("")
            print(end="\r", file=sys.stderr, flush=True)
            self._width = 0

    def _show_in_notebook(self, progress: Progress) -> None:
        from IPython.display import display

        amount = f' value="{progress.done}" max="{progress.total}"' if progress.total else ""
        bar = f"<progress{amount}></progress> {html.escape(str(progress))}"
        forms = {"text/plain": str(progress), "text/html": bar}
        if self._handle:
            self._handle.update(forms, raw=True)
        else:
            self._handle = display(forms, raw=True, display_id=True)

    def _show_on_terminal(self, text: str) -> None:
        # A line that wrapped could not be written over.
        self._width = min(max(self._width, len(text)), shutil.get_terminal_size().columns - 1)
        print(f"\r{text:{self._width}.{self._width}}", end="", file=sys.stderr, flush=True)
