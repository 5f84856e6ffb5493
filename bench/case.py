"""What a row of the benchmark is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

# Takes evenhand's answer and the peer's, and says what is wrong, if anything is.
Check = Callable[[Any, Any], str | None]


@dataclass(frozen=True)
class Peer:
    name: str
    # A script in this folder, or a program that bench/run has built, and its arguments.
    command: str
    # A field of its answer with the seconds that count, in place of the whole process's.
    timed: str | None = None


@dataclass(frozen=True)
class Case:
    name: str
    command: str
    peer: Peer | None
    check: Check | None = None
    # The target: the peer's time over evenhand's. Below 1, evenhand may take longer.
    times_faster: float | None = None
    most_megabytes: int | None = None
    most_seconds: int | None = None
    # A target for evenhand's memory over the peer's.
    most_times_memory: int | None = None
    # How many times the peer's work evenhand does.
    work: int = 1
    # A field of both answers that counts the work done, where that is not known beforehand.
    counted: str | None = None
    runs: int = 5
    # Whether it takes minutes, and so is run only with the word `long`.
    is_long: bool = False
    # Writes the files that the commands read, in the current folder.
    prepare: Callable[[], None] | None = None
    # What the answer shows, for the row.
    remark: Callable[[Any], str] | None = None
    # A target for the geometric mean of the times faster, over all the cases that have it.
    mean_times_faster: float | None = None
