"""Runs evenhand beside its peers, checks that the answers agree, and prints the ratios.

The table goes to standard output, and each target that is missed to standard error.

usage: compare.py EVENHAND [WORD ...]. With words, only the cases whose row has them all are run.
Those that take minutes are run only with the word `long`, and then no others are.
"""

import contextlib
import dataclasses
import statistics
import sys
import tempfile
from functools import cache
from pathlib import Path

import deal_cases
import odds_cases
import piles_cases
import secrets_cases
from case import Case
from measure import Run, measure, median_of

CASES = odds_cases.CASES + secrets_cases.CASES + piles_cases.CASES + deal_cases.CASES
# Below this a process's memory is mostly not its positions.
MANY_POSITIONS = 1_000_000
# A peer that is quicker than this is run several times, like evenhand.
SHORT_SECONDS = 2


def run_evenhand(evenhand: str, command: str, runs: int) -> Run:
    return median_of(runs, [evenhand, *command.split(), "--format=json"])


@cache
def run_peer(evenhand: str, command: str) -> Run:
    program, _, arguments = command.partition(" ")
    if program == "evenhand":
        return run_evenhand(evenhand, arguments, 3)
    if program == "ogsolve":
        first = measure(command.split(), is_json=False)
        return (
            first if first.seconds > SHORT_SECONDS else median_of(5, command.split(), is_json=False)
        )
    if not program.endswith(".py"):
        return measure(command.split())
    return measure([sys.executable, str(Path(__file__).parent / program), *arguments.split()])


def ratio(times_faster: float) -> str:
    if times_faster < 1:
        return f"{1 / times_faster:.1f}× as long"
    return f"{times_faster:,.{1 if times_faster < 10 else 0}f}× faster"


def speedup(case: Case, ours: Run, theirs: Run) -> float:
    work = ours.answer[case.counted] / theirs.answer[case.counted] if case.counted else case.work
    return float(theirs.seconds * work / ours.seconds)


def targets(case: Case, ours: Run, theirs: Run | None) -> dict[str, bool]:
    """Each target, and whether it is met."""
    found = {}
    if theirs and case.times_faster is not None:
        found[ratio(case.times_faster)] = speedup(case, ours, theirs) >= case.times_faster
    if theirs and case.most_times_memory is not None:
        is_met = ours.megabytes <= case.most_times_memory * theirs.megabytes
        found[f"{case.most_times_memory}× the memory"] = is_met
    if case.most_megabytes is not None:
        found[f"{case.most_megabytes:,} MB"] = ours.megabytes <= case.most_megabytes
    if case.most_seconds is not None:
        found[f"{case.most_seconds} s"] = ours.seconds <= case.most_seconds
    return found


def cost(case: Case, run: Run) -> str:
    text = f"{run.seconds:.3g} s, {run.megabytes:,.0f} MB"
    positions = run.answer.get("positions") if isinstance(run.answer, dict) else None
    if positions and positions >= MANY_POSITIONS:
        text += f", {run.megabytes * 1e6 / positions:.0f} bytes a position"
    if case.counted:
        text += (
            f", {round(run.answer[case.counted] / run.seconds, -3):,.0f} {case.counted} a second"
        )
    return text


def compare(evenhand: str, case: Case) -> tuple[list[str], float]:
    """Prints the case's row, and gives the targets that it misses, and how much faster it is."""
    if case.prepare:
        case.prepare()
    theirs = run_peer(evenhand, case.peer.command) if case.peer else None
    if theirs and case.peer and case.peer.timed:
        theirs = dataclasses.replace(theirs, seconds=theirs.answer[case.peer.timed])
    ours = run_evenhand(evenhand, case.command, case.runs)
    if case.check and (fault := case.check(ours.answer, theirs.answer if theirs else None)):
        sys.exit(f"{case.name}: {fault}")
    name = f"{case.name}: {case.remark(ours.answer)}" if case.remark else case.name
    against = ["", "", ""]
    times_faster = speedup(case, ours, theirs) if theirs else 1
    if case.peer and theirs:
        against = [case.peer.name, cost(case, theirs), ratio(times_faster)]
    print(f"| {' | '.join([name, cost(case, ours), *against])} |", flush=True)
    missed = [target for target, is_met in targets(case, ours, theirs).items() if not is_met]
    return [f"{case.name}: {target}" for target in missed], times_faster


def main(evenhand: str, *words: str) -> int:
    print("| Case | evenhand | Peer | Peer's cost | Ratio |")
    print("|---|---|---|---|---|")
    evenhand = str(Path(evenhand).resolve())
    cases = (case for case in CASES if case.is_long == ("long" in words))
    rows = ((case, f"{case.name} {case.peer.name if case.peer else ''} long") for case in cases)
    wanted = [case for case, row in rows if all(word in row for word in words)]
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        results = {case: compare(evenhand, case) for case in wanted}
    missed = [target for targets, _ in results.values() for target in targets]
    for target in sorted({case.mean_times_faster or 0 for case in wanted} - {0}):
        ratios = [
            faster for case, (_, faster) in results.items() if case.mean_times_faster == target
        ]
        mean = statistics.geometric_mean(ratios)
        name = f"geometric mean of the {len(ratios)} ogsolve rows"
        print(f"| {name} | | | | {ratio(mean)} |")
        missed += [f"{name}: {ratio(target)}"] if mean < target else []
    for line in missed:
        print(f"missed: {line}", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
