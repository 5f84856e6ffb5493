"""Plays games between OpenSpiel's UCT players, and prints how many playouts they made as JSON.

usage: peer_openspiel.py GAME GAMES PLAYOUTS
"""

import json
import random
import sys

import pyspiel

SEED = 1
EXPLORATION = 2.0
MOST_MEGABYTES = 1000


def count_searches(name: str, games: int, playouts: int) -> int:
    game, dice = pyspiel.load_game(name), random.Random(SEED)
    evaluator = pyspiel.RandomRolloutEvaluator(1, SEED)
    player = pyspiel.MCTSBot(
        game, evaluator, EXPLORATION, playouts, MOST_MEGABYTES, False, SEED, False
    )
    searches = 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                [action] = dice.choices(*zip(*state.chance_outcomes(), strict=True))
            elif len(options := state.legal_actions()) == 1:
                [action] = options
            else:
                action = player.step(state)
                searches += 1
            state.apply_action(action)
    return searches


if __name__ == "__main__":
    games, playouts = map(int, sys.argv[2:])
    print(json.dumps({"playouts": playouts * count_searches(sys.argv[1], games, playouts)}))
