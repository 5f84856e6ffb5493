"""Measures the Python package beside the command, and on a Dask cluster on loopback.

usage: python_package.py EVENHAND. The table goes to standard output, and each target that is missed
to standard error.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import evenhand
from distributed import Client, LocalCluster

from compare import ratio

MOST_SECONDS_A_SMALL_CALL = 1e-3
# A large call may take this many times the command's time, which allows for a noisy machine.
MOST_TIMES_THE_COMMAND = 1.1
LEAST_GAIN_OF_TWO_WORKERS = 1.7

# Each reads an answer too, since that is when its JSON is parsed.
SMALL: dict[str, Callable[[], object]] = {
    "the ball gift": lambda: (
        evenhand.odds("ball-gift", {"green": 1, "red": 1, "black": 1}).seats[1].exact
    ),
    "the flower game": lambda: evenhand.piles.count("flowers", [range(1, 4), range(1, 3)]).first,
    "the coin deal": lambda: evenhand.deal.draw(players=3, items=3, rounds=3, seed=7).rounds,
}
LARGE: dict[str, Callable[[], Any]] = {
    "odds royal-game-of-ur pieces=4": lambda: evenhand.odds("royal-game-of-ur", {"pieces": 4}),
    "odds ball-gift players=100 green=50 red=50 black=50": lambda: evenhand.odds(
        "ball-gift", {"players": 100, "green": 50, "red": 50, "black": 50}
    ),
    "odds tic-tac-toe --play search --simulate 200 --seed 1": lambda: evenhand.odds(
        "tic-tac-toe", play="search", simulate=200, seed=1
    ),
    "deal count --players 4 --items 12 --rounds 12": lambda: evenhand.deal.count(
        players=4, items=12, rounds=12
    ),
}
SPREAD: dict[str, Callable[..., object]] = {
    "pig, 64 games of search": partial(evenhand.odds, "pig", play="search", simulate=64, seed=1),
    "pig, 8 settings of 32 games of search:300": partial(
        evenhand.sweep, "pig", {"head_start": range(8)}, play="search:300", simulate=32, seed=1
    ),
    "pig, 48 settings solved": partial(evenhand.sweep, "pig", {"head_start": range(48)}),
    "compare pig, 32 games a seating": partial(
        evenhand.compare,
        "pig",
        play=["hold_at:20", "search:200", "search:500"],
        simulate=32,
        seed=1,
    ),
}

# A row's cells, and the target that it misses, if any.
Row = tuple[list[str], str | None]


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def in_turns(name: str, runs: int, *works: Callable[[], Any]) -> list[float]:
    """Each one's median time. They take turns, so that a slow spell slows both."""
    rounds = [[timed(work) for work in works] for _ in range(runs)]
    if any(result != rounds[0][0][1] for results in rounds for _, result in results):
        sys.exit(f"{name}: the answers differ")
    return [
        statistics.median(seconds for seconds, _ in times) for times in zip(*rounds, strict=True)
    ]


def small_calls() -> Iterator[Row]:
    for name, call in SMALL.items():
        [seconds] = in_turns(name, 2000, call)
        cells = [f"{name}, the whole call", f"{seconds * 1e3:.2f} ms", "", "", ""]
        yield cells, "1 ms" if seconds > MOST_SECONDS_A_SMALL_CALL else None


def large_calls(command: str) -> Iterator[Row]:
    def call(typed: str) -> object:
        return json.loads(LARGE[typed]().to_json())

    def run(typed: str) -> object:
        words = [command, *typed.split(), "--format=json"]
        return json.loads(subprocess.check_output(words, stderr=subprocess.DEVNULL))

    for typed in LARGE:
        ours, theirs = in_turns(typed, 5, partial(call, typed), partial(run, typed))
        cells = [
            typed,
            f"{ours:.3g} s",
            "the command",
            f"{theirs:.3g} s",
            f"{ours / theirs:.2f}× as long",
        ]
        yield cells, "the command's time" if ours > MOST_TIMES_THE_COMMAND * theirs else None


def cluster_calls() -> Iterator[Row]:
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        Client(cluster) as client,
    ):
        # The first task on each worker imports the package.
        evenhand.odds("craps", simulate=64, executor=client.get_executor())
        first = next(iter(client.nthreads()))
        two, one = client.get_executor(), client.get_executor(workers=[first])
        for name, job in SPREAD.items():
            ours, theirs = in_turns(name, 3, partial(job, executor=two), partial(job, executor=one))
            cells = [f"{name}, on 2 Dask workers", f"{ours:.3g} s", "one worker", f"{theirs:.3g} s"]
            is_missed = theirs / ours < LEAST_GAIN_OF_TWO_WORKERS
            yield (
                [*cells, ratio(theirs / ours)],
                ratio(LEAST_GAIN_OF_TWO_WORKERS) if is_missed else None,
            )


def main(command: str) -> int:
    print("| Case | evenhand | Peer | Peer's cost | Ratio |")
    print("|---|---|---|---|---|")
    missed = []
    for rows in [small_calls(), large_calls(command), cluster_calls()]:
        for cells, target in rows:
            print(f"| {' | '.join(cells)} |", flush=True)
            missed += [f"missed: {cells[0]}: {target}"] if target else []
    print(*missed, sep="\n", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
