"""What can be asked of a game."""

from collections.abc import Mapping
from typing import Any, Unpack

from evenhand import _native
from evenhand._games.arguments import (
    CompareOptions,
    Grid,
    OddsOptions,
    Params,
    PlayOptions,
    StrategyOptions,
    grid,
    setting,
)
from evenhand._games.comparison import Comparison
from evenhand._games.odds import Odds
from evenhand._games.story import Story
from evenhand._games.strategy import Strategy
from evenhand._games.sweep import Sweep
from evenhand._keywords import at_most_one, checked, described
from evenhand._rules import Game, rules_of
from evenhand._work.limits import Limits
from evenhand._work.waiting import finish


def solve(
    game: Game, params: list[str], sweeps: bool, options: Mapping[str, Any]
) -> _native.Reports:
    keywords = checked(OddsOptions, options)
    at_most_one(keywords, "exact", "decimal", "simulate")
    rules, limits = rules_of(game), Limits.taken_from(keywords)
    return finish(_native.odds(rules, sweeps, keywords | {"params": params}, limits), limits, rules)


@described(OddsOptions)
def odds(game: Game, params: Params | None = None, **options: Unpack[OddsOptions]) -> Odds:
    """Each seat's chance of winning, or its points. By default everyone plays their best.

    >>> found = odds("tic-tac-toe", play=["best", "random"])
    >>> found.seats[0].exact, found.method
    (Fraction(191, 192), 'exact')

    Args:
        game: A bundled game's name, the path of a rules file, or `Rules`.
        params: The parameters to set, such as `{"players": 3}`.

    Raises:
        BadInputError: If play can reach a mistake in the rules, with a script that leads to it.
        LimitError: If the game is too large to solve, with a simulation that would suit it.
    """
    return Odds(solve(game, setting(params), False, options))


@described(OddsOptions)
def sweep(game: Game, params: Grid | None = None, **options: Unpack[OddsOptions]) -> Sweep:
    """The odds at every combination of some parameters' values, and which is the fairest.

    >>> sweep("pig", {"goal": 10, "head_start": range(10)}).fairest.setting
    {'goal': 10, 'head_start': 8}

    Args:
        game: A bundled game's name, the path of a rules file, or `Rules`.
        params: For each parameter to set, one value, or several as a range or a list.

    Raises:
        Error: As `odds` does at any setting. One that a `require` turns down is only noted.
    """
    return Sweep(solve(game, grid(params), True, options))


@described(CompareOptions)
def compare(
    game: Game, params: Params | None = None, **options: Unpack[CompareOptions]
) -> Comparison:
    """Seats one player of each style among players of each style, in every seat in turn.

    It solves where it can, and simulates where it must.

    >>> compare("pig", {"goal": 20}, play=["hold_at:4", "hold_at:20"]).unbeaten
    'hold_at:20'

    Args:
        game: A bundled game's name, the path of a rules file, or `Rules`.
        params: The parameters to set, such as `{"players": 3}`.
    """
    keywords = checked(CompareOptions, options)
    rules, limits = rules_of(game), Limits.taken_from(keywords)
    work = _native.compare(rules, keywords | {"params": setting(params)}, limits)
    return Comparison(finish(work, limits, rules))


@described(StrategyOptions)
def strategy(
    game: Game, params: Params | None = None, **options: Unpack[StrategyOptions]
) -> Strategy:
    """Solves the game, and keeps what best play chooses.

    >>> strategy("pig", {"goal": 20}).choice_after([6]).option
    'Roll'

    Args:
        game: A bundled game's name, the path of a rules file, or `Rules`.
        params: The parameters to set, such as `{"players": 3}`.
    """
    keywords = checked(StrategyOptions, options)
    at_most_one(keywords, "exact", "decimal")
    limits = Limits.taken_from(keywords)
    return Strategy(rules_of(game), keywords | {"params": setting(params)}, limits)


@described(PlayOptions)
def play(game: Game, params: Params | None = None, **options: Unpack[PlayOptions]) -> Story:
    """Plays one game, and tells it turn by turn. Choices are random unless `play` says otherwise.

    >>> play("ball-gift", {"green": 2, "red": 1, "black": 1}, script="G,B,R,G").winners
    [3]

    Args:
        game: A bundled game's name, the path of a rules file, or `Rules`.
        params: The parameters to set, such as `{"players": 3}`.
    """
    keywords = checked(PlayOptions, options)
    at_most_one(keywords, "script", "seed")
    at_most_one(keywords, "script", "play")
    limits = Limits.taken_from(keywords)
    return Story(
        finish(_native.play(rules_of(game), keywords | {"params": setting(params)}, limits), limits)
    )
