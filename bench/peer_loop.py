"""Plays Chutes and Ladders in a plain loop, and prints each seat's share as a JSON list.

usage: peer_loop.py PLAYERS GAMES
"""

import json
import random
import sys

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
CHUTES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
SLIDES = LADDERS | CHUTES


def winner(players: int) -> int:
    squares = [0] * players
    while True:
        for seat in range(players):
            to = squares[seat] + random.randint(1, 6)
            if to <= 100:
                squares[seat] = SLIDES.get(to, to)
            if squares[seat] == 100:
                return seat


if __name__ == "__main__":
    players, games = map(int, sys.argv[1:])
    wins = [0] * players
    for _ in range(games):
        wins[winner(players)] += 1
    print(json.dumps([count / games for count in wins]))
