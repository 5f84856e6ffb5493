"""Prints the mean score of solitaire Yahtzee, by a solver written for that one game."""

import yatzy_solver

solver = yatzy_solver.Solver.build(yatzy_solver.Variant("american+forced-joker"))
print(solver.state_value("upper 0 | filled -"))
