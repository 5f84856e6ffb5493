"""Runs OpenSpiel's CFR+ down to an exploitability, and prints seat 0's value and the time as JSON.

The time is that of the iterations alone, without the checks between them.

usage: peer_cfr.py GAME EXPLOITABILITY
"""

import json
import sys
import time

import pyspiel

# Checks come at each twentieth more iterations, so the time can be that much too long.
CHECKS = 20


def solve(name: str, target: float) -> dict[str, float]:
    game = pyspiel.load_game(name)
    solver, iterations, seconds = pyspiel.CFRPlusSolver(game), 0, 0.0
    while True:
        more, start = 1 + iterations // CHECKS, time.perf_counter()
        for _ in range(more):
            solver.evaluate_and_update_policy()
        iterations, seconds = iterations + more, seconds + time.perf_counter() - start
        policy = solver.tabular_average_policy()
        if pyspiel.exploitability(game, policy) <= target:
            values = pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)
            return {"value": values[0], "seconds": seconds}


if __name__ == "__main__":
    print(json.dumps(solve(sys.argv[1], float(sys.argv[2]))))
