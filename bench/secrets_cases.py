"""The rows for games with secrets."""

from collections.abc import Callable
from typing import Any

from case import Case, Check, Peer
from odds_cases import strength


def cfr(game: str, target: str) -> Peer:
    return Peer(f"OpenSpiel CFR+ to {target}", f"peer_cfr.py {game} {target}", timed="seconds")


def value_within(tolerance: float, value: Callable[[Any], float]) -> Check:
    def check(ours: Any, theirs: Any) -> str | None:  # noqa: ANN401
        gap = abs(value(ours) - theirs["value"])
        return f"the values differ by {gap}" if gap > tolerance else None

    return check


def solved(arguments: str) -> tuple[str, str]:
    return f"secrets: {arguments}", f"odds {arguments}"


CASES = [
    Case(
        *solved("leduc-poker --within 1e-4"),
        cfr("leduc_poker(suit_isomorphism=True)", "1e-4"),
        value_within(3e-4, lambda ours: ours["tallies"]["chips"][0]["value"]),
        times_faster=50,
    ),
    Case(
        *solved("liars-dice --within 1e-5"),
        cfr("liars_dice", "1e-2"),
        # OpenSpiel scores a win as 1 and a loss as -1.
        value_within(2e-2, lambda ours: 2 * ours["seats"][0]["value"] - 1),
        times_faster=5,
        most_megabytes=200,
    ),
    Case(*solved("goofspiel ranks=5 --within 1e-3"), None, most_megabytes=4000, runs=1),
    Case(
        *solved("love-letter --simulate 1000 --play search:200 --seed 1"),
        None,
        most_seconds=60,
        runs=1,
    ),
    # Random play wins about a third.
    strength("love-letter", "search:200,random,random", 1000, 0.5, seat=0),
]
