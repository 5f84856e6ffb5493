"""Runs evenhand beside its peers, checks that the answers agree, and prints the ratios.

usage: compare.py EVENHAND [WORD ...]. With words, only the cases whose row has them all are run.
"""

import sys
from functools import cache
from pathlib import Path

import odds_cases
from case import Case
from measure import Run, measure, median_of

CASES = odds_cases.CASES
# Below this a process's memory is mostly not its positions.
MANY_POSITIONS = 1_000_000


def run_evenhand(evenhand: str, command: str, runs: int) -> Run:
    return median_of(runs, [evenhand, *command.split(), "--format=json"])


@cache
def run_peer(evenhand: str, command: str) -> Run:
    program, arguments = command.split(maxsplit=1)
    if program == "evenhand":
        return run_evenhand(evenhand, arguments, 3)
    return measure([sys.executable, str(Path(__file__).parent / program), *arguments.split()])


def ratio(times_faster: float) -> str:
    if times_faster < 1:
        return f"{1 / times_faster:.1f}× as long"
    return f"{times_faster:,.{1 if times_faster < 10 else 0}f}× faster"


def targets(case: Case, ours: Run, times_faster: float) -> dict[str, bool]:
    """Each target, and whether it is met."""
    found = {}
    if case.times_faster is not None:
        found[ratio(case.times_faster)] = times_faster >= case.times_faster
    if case.most_megabytes is not None:
        found[f"{case.most_megabytes:,} MB"] = ours.megabytes <= case.most_megabytes
    return found


def cost(run: Run) -> str:
    text = f"{run.seconds:.3g} s, {run.megabytes:,.0f} MB"
    positions = run.answer.get("positions") if isinstance(run.answer, dict) else None
    if positions and positions >= MANY_POSITIONS:
        text += f", {run.megabytes * 1e6 / positions:.0f} bytes a position"
    return text


def main(evenhand: str, *words: str) -> int:
    print("| Case | evenhand | Peer | Peer's time | Ratio | Target |")
    print("|---|---|---|---|---|---|")
    all_met = True
    for case in CASES:
        if not all(word in f"{case.name} {case.peer.name}" for word in words):
            continue
        theirs = run_peer(evenhand, case.peer.command)
        ours = run_evenhand(evenhand, case.command, case.runs)
        if case.check and (fault := case.check(ours.answer, theirs.answer)):
            sys.exit(f"{case.name} against {case.peer.name}: {fault}")
        times_faster = theirs.seconds * case.work / ours.seconds
        met = targets(case, ours, times_faster)
        all_met &= all(met.values())
        verdicts = [f"{target}: {'met' if ok else 'MISSED'}" for target, ok in met.items()]
        cells = [case.name, cost(ours), case.peer.name, cost(theirs), ratio(times_faster)]
        print(f"| {' | '.join(cells)} | {', '.join(verdicts)} |", flush=True)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
