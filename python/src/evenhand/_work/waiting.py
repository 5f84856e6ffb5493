"""Waits for native work, and acts on what it says meanwhile."""

import sys
import time
from collections.abc import Generator
from typing import Any, TypeVar

from evenhand import _native
from evenhand._errors import warn
from evenhand._work.limits import Limits
from evenhand._work.progress import Display, Progress
from evenhand._work.tasks import TICK_SECONDS, Tasks

T = TypeVar("T")


def finish(work: "_native.Work[T]", limits: Limits, rules: _native.Rules | None = None) -> T:
    """Gives the result. `rules` are those that any tasks are for."""
    try:
        next(follow(work, limits, rules))
    except StopIteration as end:
        result: T = end.value
        return result
    raise AssertionError("only a stream has items")


def follow(
    work: "_native.Work[T]", limits: Limits, rules: _native.Rules | None = None
) -> Generator[Any, None, T]:
    """Yields the work's items, and returns its result. However this ends, the work ends too."""
    display = Display()
    listener = limits.progress if callable(limits.progress) else display
    tasks = Tasks(limits, rules) if rules and limits.executor is not None else None
    start = shown = time.monotonic()

    def tick() -> None:
        nonlocal shown
        if limits.is_watched and (now := time.monotonic()) - shown >= TICK_SECONDS:
            shown = now
            report = work.progress() or ("working", 0, None)
            listener(Progress(*report, seconds=now - start))

    try:
        while True:
            match work.wait(TICK_SECONDS):
                case "end", result:
                    found: T = result
                    return found
                case "item", item:
                    display.clear()
                    yield item
                    start = shown = time.monotonic()
                case "warning", warning:
                    display.clear()
                    warn(warning)
                case "note", note:
                    display.clear()
                    print(f"note: {note}", file=sys.stderr)
                case "submit", (number, task) if tasks:
                    tasks.submit(number, task)
                case "cancel", number if tasks:
                    tasks.cancel(number)
                case "result", number if tasks:
                    work.reply(tasks.result(number, meanwhile=tick))
            tick()
    finally:
        work.close()
        display.clear()
        if tasks:
            tasks.cancel_all()
