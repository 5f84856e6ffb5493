"""The rows for `evenhand odds`."""

from fractions import Fraction
from typing import Any

from case import Case, Check, Peer


def seats_within(tolerance: float, in_order: bool = True) -> Check:
    def check(ours: Any, theirs: Any) -> str | None:  # noqa: ANN401
        our_seats = [Fraction(seat.get("exact", seat["value"])) for seat in ours["seats"]]
        their_seats = [Fraction(seat) for seat in theirs]
        if not in_order:
            our_seats.sort()
            their_seats.sort()
        gap = max(abs(our - their) for our, their in zip(our_seats, their_seats, strict=True))
        return f"the seats differ by {float(gap)}" if gap > tolerance else None

    return check


def storm(game: str, players: int, mode: str) -> Peer:
    name = "Storm exact" if mode == "exact" else "Storm floating point"
    return Peer(name, f"peer_storm.py {game} {players} {mode}")


def ball_gift(players: int) -> tuple[str, str]:
    each = players // 2
    name = f"ball gift, {players} players, {each} of each colour"
    return name, f"odds ball-gift players={players} green={each} red={each} black={each}"


def played_by(players: int, game: str, flags: str = "") -> tuple[str, str]:
    return f"{game}, {players} players {flags}".strip(), f"odds {game} players={players} {flags}"


def simulation(players: int, games: int, threads: int) -> tuple[str, str]:
    name = f"simulated {CHUTES}, {players} players, {games:,} games, --threads {threads}"
    return name, f"odds {CHUTES} players={players} --simulate {games} --seed 1 --threads {threads}"


LCR, CHUTES = "left-center-right", "chutes-and-ladders"
# Storm's floating point is sound to 1e-6.
STORM_FLOAT = 1e-6

CASES = [
    # Asking Storm which initial state is which seat would slow it down.
    Case(*ball_gift(60), storm("ball-gift", 60, "exact"), seats_within(0, False), 100),
    Case(
        *ball_gift(100), storm("ball-gift", 100, "float"), seats_within(STORM_FLOAT, False), 40, 300
    ),
    Case(*ball_gift(30), Peer("Icepool", "peer_icepool.py 30"), seats_within(0)),
    Case(*played_by(6, LCR), storm(LCR, 6, "float"), seats_within(STORM_FLOAT), 20),
    Case(*played_by(3, LCR, "--exact"), storm(LCR, 3, "exact"), seats_within(0), 20),
    Case(*played_by(3, CHUTES), storm(CHUTES, 3, "float"), seats_within(STORM_FLOAT), 1000),
    Case(*played_by(8, CHUTES), None),
    Case(
        "pig to 100, best play",
        "odds pig",
        Peer("PAYNT", "peer_paynt.py 100"),
        seats_within(2e-5),
        10,
    ),
    Case(
        *simulation(2, 10_000_000, 1),
        Peer("Python loop, 500,000 games", "peer_loop.py 2 500000"),
        seats_within(0.004),
        times_faster=20,
        work=20,
        runs=3,
    ),
    Case(
        *simulation(2, 10_000_000, 2),
        Peer("one thread", f"evenhand {simulation(2, 10_000_000, 1)[1]}"),
        lambda ours, theirs: None if ours == theirs else "the threads change the result",
        times_faster=1.7,
        runs=3,
    ),
    Case(
        *simulation(8, 1_000_000, 1),
        Peer("Python loop, 100,000 games", "peer_loop.py 8 100000"),
        seats_within(0.006),
        work=10,
        runs=3,
    ),
    Case(*played_by(4, LCR, "--exact"), None, runs=1),
    Case(*played_by(8, LCR), None, most_megabytes=6000, runs=1),
    Case(
        "royal-game-of-ur, 4 pieces",
        "odds royal-game-of-ur pieces=4",
        None,
        most_megabytes=1000,
        runs=1,
    ),
]
