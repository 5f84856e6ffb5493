"""Solves the ball gift with Icepool, and prints each seat's exact chance as a JSON list.

usage: peer_icepool.py PLAYERS
"""

import json
import sys
from fractions import Fraction

import icepool

State = tuple[int, int, int, int]


def ball_gift(players: int) -> list[str]:
    """The model is reduced by hand: it wraps the gift from the inside, and follows the winner."""
    each = players // 2

    def wrap(state: State) -> object:
        green, red, black, offset = state
        seated = players - black
        ways = {
            (green - 1, red, black, (offset + 1) % seated): green,
            (green, red - 1, black, seated - 1 - offset): red,
            (green, red, black - 1, offset + 1): black,
        }
        return icepool.Die({after: weight for after, weight in ways.items() if weight} or [state])

    start = icepool.Die([(each, each, each, 0)])
    winner = icepool.map(wrap, start, repeat=3 * each, star=False).marginals[3]
    return [str(Fraction(winner.quantity(seat), winner.denominator())) for seat in range(players)]


if __name__ == "__main__":
    print(json.dumps(ball_gift(int(sys.argv[1]))))
