"""Runs evenhand beside its peers, checks that the answers agree, and prints the ratios.

usage: compare.py EVENHAND [WORD ...]. With words, only the cases whose row has them all are run.
"""

import sys
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from measure import Run, measure, median_of

EVENHAND_RUNS = 5


@dataclass(frozen=True)
class Case:
    name: str
    arguments: str
    peer: str
    peer_arguments: str
    # How far the peer's figures may be from ours. Storm's floating point is sound to 1e-6.
    tolerance: float = 0
    # Asking Storm which initial state is which seat would slow it down.
    seats_in_order: bool = True
    times_faster: int | None = None
    most_megabytes: int | None = None


def ball_gift(players: int) -> tuple[str, str]:
    each = players // 2
    name = f"ball gift, {players} players, {each} of each colour"
    return name, f"ball-gift players={players} green={each} red={each} black={each}"


CASES = [
    Case(
        *ball_gift(60),
        "Storm exact",
        "peer_storm.py ball-gift 60 exact",
        seats_in_order=False,
        times_faster=100,
    ),
    Case(
        *ball_gift(100),
        "Storm floating point",
        "peer_storm.py ball-gift 100 float",
        tolerance=1e-6,
        seats_in_order=False,
        times_faster=40,
        most_megabytes=300,
    ),
    Case(*ball_gift(30), "Icepool", "peer_icepool.py 30"),
]


def check_agreement(case: Case, ours: Run, theirs: Run) -> None:
    our_seats = [Fraction(seat["exact"]) for seat in ours.answer["seats"]]
    their_seats = [Fraction(seat) for seat in theirs.answer]
    if not case.seats_in_order:
        our_seats.sort()
        their_seats.sort()
    for our, their in zip(our_seats, their_seats, strict=True):
        if abs(our - their) > case.tolerance:
            sys.exit(f"{case.name}: evenhand gives {our} where {case.peer} gives {their}")


def targets(case: Case, ours: Run, theirs: Run) -> dict[str, bool]:
    """Each target, and whether it is met."""
    found = {}
    if case.times_faster is not None:
        found[f"{case.times_faster}×"] = theirs.seconds >= case.times_faster * ours.seconds
    if case.most_megabytes is not None:
        found[f"{case.most_megabytes} MB"] = ours.megabytes <= case.most_megabytes
    return found


def main(evenhand: str, *words: str) -> int:
    print("| Case | evenhand | Peer | Peer's time | Faster | Target |")
    print("|---|---|---|---|---|---|")
    all_met = True
    for case in CASES:
        if not all(word in f"{case.name} {case.peer}" for word in words):
            continue
        script, *arguments = case.peer_arguments.split()
        theirs = measure([sys.executable, str(Path(__file__).parent / script), *arguments])
        ours = median_of(
            EVENHAND_RUNS, [evenhand, "odds", *case.arguments.split(), "--format=json"]
        )
        check_agreement(case, ours, theirs)
        met = targets(case, ours, theirs)
        all_met &= all(met.values())
        cells = [
            case.name,
            f"{ours.seconds:.3f} s, {ours.megabytes:,.0f} MB",
            case.peer,
            f"{theirs.seconds:.1f} s, {theirs.megabytes:,.0f} MB",
            f"{theirs.seconds / ours.seconds:,.0f}×",
            ", ".join(f"{target} {'met' if ok else 'MISSED'}" for target, ok in met.items()),
        ]
        print(f"| {' | '.join(cells)} |", flush=True)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
