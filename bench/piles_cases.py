"""The rows for `evenhand piles`."""

import subprocess
from typing import Any

from case import Case, Check, Peer

Json = Any
LAST = 999_999
TIMED_CODES = ["0.16", "0.127", "0.376", "0.6", "0.161", "0.106"]


def ogsolve(code: str) -> str:
    return f"ogsolve {code} -n {LAST} -m rc2"


def same_values(code: str) -> Check:
    """ogsolve is timed without printing its values, so it runs once more to print them."""

    def check(ours: Json, theirs: Json) -> str | None:
        lines = subprocess.check_output([*ogsolve(code).split(), "-p"], text=True).splitlines()
        printed = next(line.split()[1:] for line in lines if line.strip().startswith("nimbers:"))
        return None if printed == ours["values"] else "the values differ"

    return check


def gives(**fields: Json) -> Check:
    return lambda ours, _: None if fields.items() <= ours.items() else f"it gives {ours}"


def first_reaches(value: int, pile: int) -> Check:
    def check(ours: Json, theirs: Json) -> str | None:
        found = next((at for at, text in enumerate(ours["values"]) if int(text) >= value), None)
        return None if found == pile else f"the values reach {value} at {found}"

    return check


CASES = [
    *(
        Case(
            f"piles: a million values of {code}",
            f"piles values {code} 0..{LAST} --no-period",
            Peer("ogsolve", ogsolve(code)),
            same_values(code),
            times_faster=3,
            mean_times_faster=6,
        )
        for code in TIMED_CODES
    ),
    # The period is from github.com/tczajka/octal-games.
    Case(
        "piles: the period of 0.376",
        "piles period 0.376",
        None,
        gives(start=2268248, length=4),
        runs=1,
    ),
    Case(
        "piles: Grundy's game to 7,250,049, where it outgrows 8 bits",
        "piles values grundy 0..7250049",
        None,
        first_reaches(256, 7250049),
        runs=1,
    ),
    Case(
        "piles: 0.04 to 109,363, where it reaches 1,024",
        "piles values 0.04 0..109363",
        None,
        first_reaches(1024, 109363),
        runs=1,
    ),
    Case(
        "piles: Kayles, a million unordered piles up to 10^18, modulo 10^9",
        "piles count kayles 1..1e18 --piles 1e6 --unordered --mod 1e9",
        None,
        runs=1,
    ),
    # Near the square root of the pile, the recurrence needs the most jumps.
    Case(
        "piles: a move from three piles near 10^12, taking at most a 600,000th",
        "piles move take:1..pile/600000 1e12 999999999999 987654321987",
        None,
        gives(winner="first"),
    ),
    Case(
        "piles: a million piles up to 10^12, taking at most half, modulo a prime",
        "piles count take:1..pile/2 1..1e12 --piles 1e6 --mod 1000000007",
        None,
        runs=1,
    ),
]
