"""One result of each kind."""

import evenhand
from evenhand import deal, piles

SANTA = [["name", "2026"], ["A", "B"], ["B", "C"], ["C", "A"]]

EXAMPLES = {
    "odds": lambda: evenhand.odds("pig", {"goal": 3}, length=True, spread="points lost", after=[2]),
    "points": lambda: evenhand.odds("kuhn-poker"),
    "sweep": lambda: evenhand.sweep("ball-gift", {"green": [1, 2], "red": 1, "black": 1}),
    "comparison": lambda: evenhand.compare("pig", {"goal": 4}),
    "story": lambda: evenhand.play("pig", {"goal": 4}, seed=1),
    "strategy": lambda: evenhand.strategy("pig", {"goal": 4}),
    "games": evenhand.games,
    "starts": lambda: piles.count("nim", [range(3), range(3)]),
    "verdict": lambda: piles.move("nim", [3, 4, 5]),
    "values": lambda: piles.values("kayles", range(9)),
    "period": lambda: piles.period("kayles"),
    "draw": lambda: deal.draw(players=2, items=2, seed=1),
    "deal": lambda: next(deal.list(players=2, items=2)),
    "groups": lambda: deal.groups(players=4, groups=1, rounds=2, seed=1),
    "league": lambda: deal.league(players=3, seed=1),
    "repair": lambda: deal.repair(SANTA, each_other=True, leave="B", seed=1),
    "count": lambda: deal.count(players=3, items=3),
    "check": lambda: deal.check([*SANTA, ["D", "D"]], each_other=True),
}
