"""The rows for `evenhand deal`."""

import csv
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from case import Case, Peer

Json = Any
SHEET, SIDE = "forbidden.csv", 5000


def write_sheet() -> None:
    chance, items = random.Random(1), [f"Item {number + 1}" for number in range(SIDE)]
    with open(SHEET, "w") as file:
        file.write("name,never\n")
        file.writelines(
            f"Player {number + 1},{'; '.join(chance.sample(items, SIDE // 5))}\n"
            for number in range(SIDE)
        )


def has_repeats(*deals: Json) -> str | None:
    for deal in filter(None, deals):
        lines = [*deal["rounds"], *zip(*deal["rounds"], strict=True)]
        if any(len(set(line)) < len(line) for line in lines):
            return "a deal has a repeat"
    return None


def breaks_the_sheet(ours: Json, theirs: Json) -> str | None:
    with open(SHEET, newline="") as file:
        for player, row in enumerate(csv.DictReader(file)):
            had = {items[player] for items in ours["rounds"] + theirs["rounds"]}
            if not had.isdisjoint(row["never"].split("; ")):
                return f"{row['name']} has a forbidden item"
    return has_repeats(ours, theirs)


def draws_oneself(ours: Json, theirs: Json) -> str | None:
    pairs = (pair for row in ours["rounds"] for pair in zip(ours["players"], row, strict=True))
    return "a player draws themselves" if any(a == b for a, b in pairs) else has_repeats(ours)


def subsquares(deal: Json) -> int:
    """The 2×2 subsquares: for each two rows, the pairs of columns that hold two items crosswise."""
    square = np.array([[int(item.split()[1]) - 1 for item in row] for row in deal["rounds"]])
    total, columns = 0, np.arange(len(square))
    for number, row in enumerate(square):
        partners = np.argsort(row)[square[:number]]
        total += int((np.take_along_axis(partners, partners, 1) == columns).sum())
    return total // 2


def is_far_from_uniform(ours: Json, theirs: Json) -> str | None:
    found = subsquares(ours)
    return has_repeats(ours) if abs(found / 249_250 - 1) <= 0.01 else f"it has {found} subsquares"


def slow_counts() -> Iterator[Case]:
    """The reference rows that the tests leave out."""
    with open(Path(__file__).parents[1] / "tests/data/deal-counts.csv", newline="") as file:
        for players, items, rounds, count, *_ in list(csv.reader(file))[1:]:
            short, long = sorted([int(players), int(rounds)])
            if (short >= 4 and long >= 10) or (short >= 5 and long >= 8):

                def differs(ours: Json, theirs: Json, count: str = count) -> str | None:
                    return None if ours == {"method": "exact", "count": count} else str(ours)

                name = f"deal count, {players} players, {items} items, {rounds} rounds"
                command = f"deal count --players {players} --items {items} --rounds {rounds}"
                yield Case(name, command, None, differs, most_seconds=60, runs=1)


def is_uneven(ours: Json, theirs: Json) -> str | None:
    counts = {row.count("a") for row in zip(*ours["rounds"], strict=True)}
    return None if max(counts) - min(counts) <= 1 else f"players have an item {counts} times"


def spread_repeats() -> Iterator[Case]:
    def command(players: int) -> str:
        items = f"a*{players // 4},b*{players // 4},c*{players // 2}"
        return f"deal draw --players {players} --items {items} --rounds 52 --repeat --seed 1"

    for players in (3_000, 30_000):
        fewer = Peer(f"{players // 10:,} players", f"evenhand {command(players // 10)}")
        name = f"deal, {players:,} players, 3 items, 52 rounds, --repeat"
        yield Case(name, command(players), fewer, is_uneven, times_faster=1 / 15)


def meet_again(*answers: Json) -> str | None:
    for answer in filter(None, answers):
        groups = defaultdict(list)
        for number, labels in enumerate(answer["rounds"]):
            for player, label in enumerate(labels):
                if label is not None:
                    groups[number, label].append(player)
        pairs = Counter(pair for group in groups.values() for pair in combinations(group, 2))
        if max(pairs.values()) > 1:
            return "some pair meets again"
    return None


def write_classes() -> None:
    """Two rounds of history, and then eight with a few away. Each is kept from two others."""
    for count in (200, 2000):
        chance = random.Random(1)
        with open(f"class-{count}.csv", "w") as file:
            file.write("name,apart," + ",".join(f"Week {week}" for week in range(1, 11)) + "\n")
            for player in range(count):
                apart = ";".join(f"P{other}" for other in chance.sample(range(count), 2))
                history = [str(player // 5), str(player % (count // 5))]
                cells = ["-" if chance.random() < 0.05 else "" for _ in range(8)]
                file.write(",".join([f"P{player}", apart, *history, *cells]) + "\n")


def groups() -> Iterator[Case]:
    shapes = "4×4×5 5×3×7 6×3×8 7×3×10 8×3×11 9×3×13 5×5×6 6×4×7 7×4×9 7×7×8 8×8×9 8×4×9 8×4×10"
    for shape in shapes.split():
        count, size, rounds = map(int, shape.split("×"))
        command = f"deal groups --players {count * size} --size {size} --rounds {rounds} --seed 1"
        yield Case(f"deal groups, {shape}", command, None, meet_again, most_seconds=5, runs=3)
    command = "deal groups class-{}.csv --size 5 --from 3 --seed 1"
    yield Case(
        "deal groups, 2,000 in fives for 8 rounds, with history, absences and `apart`",
        command.format(2000),
        Peer("200 players", f"evenhand {command.format(200)}"),
        meet_again,
        times_faster=1 / 15,
        most_megabytes=500,
        most_seconds=5,
        prepare=write_classes,
    )


def square(side: int) -> tuple[str, str]:
    command = f"deal draw --players {side} --items {side} --rounds {side} --seed 1"
    return f"deal, {side:,} players, items and rounds", command


EACH_OTHER = "deal draw --each-other --rounds 3 --seed 1 --players"

CASES = [
    Case(*square(1000), Peer("rustworkx", "peer_deal.py 1000 1000"), has_repeats, 10),
    Case(
        *square(999),
        None,
        is_far_from_uniform,
        runs=1,
        remark=lambda ours: f"{subsquares(ours):,} 2×2 subsquares, within 1% of 249,250",
    ),
    Case(
        "deal, 5,000 players and items, 20 rounds, a fifth of the pairs forbidden",
        f"deal draw {SHEET} --items {SIDE} --rounds 20 --seed 1",
        Peer("maximum flow and rustworkx", f"peer_deal.py {SIDE} 20 {SHEET}"),
        breaks_the_sheet,
        times_faster=5,
        most_megabytes=400,
        prepare=write_sheet,
    ),
    Case(
        "deal, 100,000 players, --each-other, 3 rounds",
        f"{EACH_OTHER} 100000",
        Peer("10,000 players", f"evenhand {EACH_OTHER} 10000"),
        draws_oneself,
        times_faster=1 / 15,
        most_times_memory=15,
    ),
    *spread_repeats(),
    *groups(),
    *slow_counts(),
]
