"""Times a whole process and reads its peak memory."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    answer: Any


def last_json(output: bytes) -> Any:  # noqa: ANN401
    """Storm logs to standard output, ahead of the answer."""
    lines = output.splitlines()
    return json.loads(b"".join(line for line in lines if not line.startswith(b"WARN")))


def measure(command: list[str]) -> Run:
    """Runs a command that prints JSON."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    unit = 1 if sys.platform == "darwin" else 1024
    return Run(seconds, usage.ru_maxrss * unit / 1e6, last_json(output))


def median_of(times: int, command: list[str]) -> Run:
    runs = sorted((measure(command) for _ in range(times)), key=lambda run: run.seconds)
    return runs[times // 2]
