"""Tells whether a turn-based game is fair, and helps make it so.

`odds` gives each seat's chance of winning, and `sweep` gives it at many settings. `compare` tells
which way to play is best, `strategy` what best play chooses, and `play` how one game goes. The
module `piles` is for take-away games, and `deal` for rotas, draws, groups and leagues.

>>> import evenhand
>>> evenhand.odds("ball-gift", {"green": 1, "red": 1, "black": 1}).seats[1].exact
Fraction(1, 2)
>>> evenhand.piles.count("flowers", [range(1, 4), range(1, 3)]).first
3
>>> evenhand.deal.draw(players=["Ann", "Bo"], items=["gold", "tin"], rounds=2, seed=7).rounds
[['tin', 'gold'], ['gold', 'tin']]

In a notebook, importing it also gives the cell magic `%%game`.
"""

from evenhand import _magic, _native, deal, piles
from evenhand._errors import BadInputError, Error, ImpossibleError, InputWarning, LimitError
from evenhand._games.comparison import Comparison
from evenhand._games.figures import Choice, Distribution, Figure, Length, Record, Spread
from evenhand._games.odds import Odds
from evenhand._games.story import Story, Turn
from evenhand._games.strategy import Decision, Strategy
from evenhand._games.sweep import Run, Sweep
from evenhand._games.verbs import compare, odds, play, strategy, sweep
from evenhand._magic import load_ipython_extension
from evenhand._result import Result
from evenhand._rules import Games, Rules, games
from evenhand._work.progress import Progress

__version__: str = _native.VERSION

__all__ = [
    "BadInputError",
    "Choice",
    "Comparison",
    "Decision",
    "Distribution",
    "Error",
    "Figure",
    "Games",
    "ImpossibleError",
    "InputWarning",
    "Length",
    "LimitError",
    "Odds",
    "Progress",
    "Record",
    "Result",
    "Rules",
    "Run",
    "Spread",
    "Story",
    "Strategy",
    "Sweep",
    "Turn",
    "compare",
    "deal",
    "games",
    "load_ipython_extension",
    "odds",
    "piles",
    "play",
    "strategy",
    "sweep",
]

_magic.load_if_in_ipython()
