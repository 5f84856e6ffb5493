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


def first_seat_is(chance: float | None = None) -> Check:
    """The chance must be the peer's, or else the one given. Both are good to twelve places."""

    def check(ours: Any, theirs: Any) -> str | None:  # noqa: ANN401
        seat = ours["seats"][0]
        gap = abs(seat["value"] - (chance or theirs))
        return f"seat 0 is off by {gap}" if gap > seat["error"] + 1e-11 else None

    return check


def same_score(ours: Any, theirs: Any) -> str | None:  # noqa: ANN401
    gap = abs(ours["tallies"]["score"][0]["value"] - theirs)
    return f"the scores differ by {gap}" if gap > 1e-7 else None


def is_draw(ours: Any, _: Any) -> str | None:  # noqa: ANN401
    return None if ours["endings"]["draw"].get("exact") == "1" else "it is no exact draw"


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


def playouts(game: str, peer_game: str, games: int) -> Case:
    return Case(
        f"{game}, {games} games of search:1000, --threads 1",
        f"odds {game} --play search:1000 --simulate {games} --seed 1 --threads 1",
        Peer("OpenSpiel", f"peer_openspiel.py {peer_game} {games} 1000"),
        times_faster=1,
        counted="playouts",
        runs=3,
    )


def strength(game: str, styles: str, games: int, least: float, seat: int | None) -> Case:
    """The seat must win this share of the games. With no seat, this share must be ties."""

    def share(answer: Any) -> float:  # noqa: ANN401
        return float((answer["endings"]["tie"] if seat is None else answer["seats"][seat])["value"])

    outcome = "tied" if seat is None else f"seat {seat} wins"
    return Case(
        f"{game}, {games:,} games of {styles}",
        f"odds {game} --play {styles} --simulate {games} --seed 1",
        None,
        lambda ours, _: None if share(ours) >= least else f"{outcome} less than {least:.0%}",
        runs=1,
        remark=lambda ours: f"{outcome} {share(ours):.1%}",
    )


def all_solved(ours: Any, _: Any) -> str | None:  # noqa: ANN401
    figures = [figure for row in ours["results"] for figure in row]
    return "some figures are sampled" if any(it["error"] > 1e-6 for it in figures) else None


CONNECT_FOUR = "connect-four width=7 height=6"
PIG_STYLES = "hold_at:15,hold_at:20,hold_at:25,best"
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
        times_faster=1.8,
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
    Case(*played_by(8, LCR), None, most_megabytes=1500, runs=1),
    Case(
        "yahtzee",
        "odds yahtzee",
        Peer("yatzy-solver", "peer_yahtzee.py"),
        same_score,
        times_faster=1 / 10,
        most_megabytes=2000,
        runs=1,
    ),
    Case(
        "farkle to 10,000",
        "odds farkle",
        Peer("a C program for that game", "peer_farkle 10000"),
        first_seat_is(),
        times_faster=1 / 30,
        most_megabytes=12_000,
        runs=1,
        is_long=True,
    ),
    Case(
        "royal-game-of-ur, 4 pieces",
        "odds royal-game-of-ur pieces=4",
        None,
        first_seat_is(0.51615923356),
        most_megabytes=200,
        runs=3,
    ),
    Case(
        "royal-game-of-ur, 7 pieces",
        "odds royal-game-of-ur pieces=7",
        None,
        # From github.com/JeroenOlieslagers/game_of_ur.
        first_seat_is(0.515404732509),
        most_megabytes=8000,
        runs=1,
        is_long=True,
    ),
    Case(
        "connect-four width=5 height=5",
        "odds connect-four width=5 height=5",
        None,
        is_draw,
        most_megabytes=8000,
        runs=1,
    ),
    playouts(CONNECT_FOUR, "connect_four", 30),
    playouts("pig", "pig", 10),
    strength(CONNECT_FOUR, "search:1000,random", 500, 0.99, seat=0),
    strength(CONNECT_FOUR, "random,search:1000", 500, 0.99, seat=1),
    strength(CONNECT_FOUR, "search:1000,search:100", 300, 0.7, seat=0),
    strength(CONNECT_FOUR, "search:100,search:1000", 300, 0.7, seat=1),
    strength("tic-tac-toe", "best,search:2000", 1000, 0.98, seat=None),
    strength("tic-tac-toe", "search:2000,best", 1000, 0.98, seat=None),
    # Random play wins about a half at Pig, and a quarter at Ludo.
    strength("pig", "random,search:1000", 200, 0.75, seat=1),
    strength("ludo", "search:100,random,random,random", 300, 0.35, seat=0),
    Case(
        f"compare pig, {PIG_STYLES}", f"compare pig --play {PIG_STYLES}", None, all_solved, runs=1
    ),
    Case("compare ludo", "compare ludo --seed 1", None, most_seconds=120, runs=1),
]
