"""Times a whole process and reads its peak memory.

usage: measure.py OUTPUT COMMAND... prints the seconds and the megabytes.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    answer: Any


def measure(command: list[str], is_json: bool = True) -> Run:
    """Runs a command, and reads its answer if that is JSON.

    A child's peak starts from its parent's size, so a fresh, small process is the parent.
    """
    with tempfile.NamedTemporaryFile() as output:
        cost = subprocess.check_output([sys.executable, "-S", __file__, output.name, *command])
        # Storm logs to standard output, ahead of the answer.
        text = b"".join(line for line in output if not line.startswith(b"WARN"))
        answer = json.loads(text) if is_json else None
    seconds, megabytes = map(float, cost.split())
    return Run(seconds, megabytes, answer)


def median_of(times: int, command: list[str], is_json: bool = True) -> Run:
    runs = sorted((measure(command, is_json) for _ in range(times)), key=lambda run: run.seconds)
    return runs[times // 2]


def main(path: str, *command: str) -> None:
    with open(path, "wb") as output:
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=output).pid, 0)
        seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    print(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


if __name__ == "__main__":
    main(*sys.argv[1:])
