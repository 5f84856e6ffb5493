"""What can be asked of a sheet."""

import itertools
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Unpack

from evenhand import _native
from evenhand._errors import BadInputError
from evenhand._keywords import at_most_one, checked, described, unsigned
from evenhand._work.limits import Limits
from evenhand._work.waiting import finish, follow
from evenhand.deal import _sheets
from evenhand.deal._arguments import (
    CheckOptions,
    CountOptions,
    DrawOptions,
    DrawsOptions,
    GroupsOptions,
    LeagueOptions,
    RepairOptions,
)
from evenhand.deal._deals import Deal, Draw, Groups, League, Repair, Sheeted
from evenhand.deal._findings import Check, Count
from evenhand.deal._sheets import Sheet


def prepare(
    options: type, sheet: Sheet | None, given: Mapping[str, Any]
) -> tuple[dict[str, Any], Limits]:
    keywords = checked(options, given)
    at_most_one(keywords, "next", "from_round")
    at_most_one(keywords, "size", "groups", "league")
    at_most_one(keywords, "size", "groups", "twice")
    if sheet is not None:
        keywords["sheet"] = _sheets.sheet(sheet)
        keywords["is_secret"] = isinstance(sheet, Sheeted) and sheet._is_secret()
        if "tab" in keywords and not isinstance(keywords["sheet"], Path):
            raise BadInputError(
                "these rows are no workbook, so they have no tabs", "leave out `tab`"
            )
    elif options in (CheckOptions, RepairOptions):
        raise BadInputError("there is no sheet", "give its path, its rows or a DataFrame")
    elif "players" not in keywords:
        raise BadInputError("there are no players", "give a sheet, or `players=`")
    return keywords, Limits.taken_from(keywords)


def one(verb: str, keywords: dict[str, Any], limits: Limits) -> _native.Reports:
    return finish(_native.deal_one(verb, keywords, limits), limits)


def stream(
    draws: bool, most: int | None, keywords: dict[str, Any], limits: Limits
) -> Iterator[_native.Reports]:
    items = follow(_native.deal_stream(draws, most, keywords, limits), limits)
    # The first is awaited here, so that a mistake is raised by the call that made it.
    return itertools.chain([*itertools.islice(items, 1)], items)


@described(DrawOptions)
def draw(sheet: Sheet | None = None, **options: Unpack[DrawOptions]) -> Draw:
    """Draws a deal at random: in each round every player gets one item, and never the same twice.

    >>> santa = draw(players=["Ann", "Bo", "Cy"], each_other=True, seed=7)
    >>> sorted(santa.rounds[0]), santa.fairness
    (['Ann', 'Bo', 'Cy'], 'uniform')

    Raises:
        ImpossibleError: If no deal exists, with the reason and what would help.
    """
    return Draw(one("draw", *prepare(DrawOptions, sheet, options)))


@described(DrawsOptions)
def draws(
    sheet: Sheet | None = None, *, samples: int | None = None, **options: Unpack[DrawsOptions]
) -> Iterator[Draw]:
    """Yields independent draws, each with a seed of its own: so many `samples`, or without end.

    >>> len(set(draws(players=3, items=3, samples=5, seed=1)))
    5
    """
    most = None if samples is None else unsigned("samples", samples)
    return map(Draw, stream(True, most, *prepare(DrawsOptions, sheet, options)))


@described(GroupsOptions)
def groups(sheet: Sheet | None = None, **options: Unpack[GroupsOptions]) -> Groups:
    """Splits the players into groups, so that as few pairs as can be found meet again.

    It needs `size` or `groups`. Sizes differ by one at most, and `items` names the groups.

    >>> found = groups(players=16, size=4, rounds="most", seed=1)
    >>> len(found.rounds), found.repeats
    (5, 0)
    """
    keywords, limits = prepare(GroupsOptions, sheet, options)
    if not {"size", "groups"} & keywords.keys():
        raise BadInputError("the groups have no size", "give `size=` or `groups=`")
    return Groups(one("groups", keywords, limits))


@described(LeagueOptions)
def league(sheet: Sheet | None = None, **options: Unpack[LeagueOptions]) -> League:
    """Makes fixtures in which everyone meets everyone, with home and away even.

    >>> season = league(players=["City", "Rovers", "Town"], seed=1)
    >>> len(season.rounds), sorted(season.byes)
    (3, ['City', 'Rovers', 'Town'])
    """
    keywords, limits = prepare(LeagueOptions, sheet, options)
    return League(one("league", {"league": True} | keywords, limits))


@described(RepairOptions)
def repair(sheet: Sheet, **options: Unpack[RepairOptions]) -> Repair:
    """Makes a sheet valid and whole again, with the fewest changes.

    A sheet does not hold its rules, so give the keywords that it was dealt with.

    >>> santa = draw(players=["Ann", "Bo", "Cy"], each_other=True, seed=7)
    >>> len(repair(santa, each_other=True, join="Di").changes)
    1
    """
    return Repair(one("repair", *prepare(RepairOptions, sheet, options)))


@described(CountOptions)
def count(sheet: Sheet | None = None, **options: Unpack[CountOptions]) -> Count:
    """Counts the deals: exactly, or if they are too many as an estimate.

    >>> count(players=4, items=4, rounds=4).count
    576
    """
    keywords, limits = prepare(CountOptions, sheet, options)
    return Count(finish(_native.deal_count(keywords, limits), limits))


@described(CountOptions)
def list(
    sheet: Sheet | None = None, *, limit: int | None = None, **options: Unpack[CountOptions]
) -> Iterator[Deal]:
    """Yields every deal, or the first so many. They can be far too many to hold.

    >>> from evenhand import deal
    >>> [it.rounds for it in deal.list(players=["Ann", "Bo"], items=["gold", "tin"])]
    [[['tin', 'gold']], [['gold', 'tin']]]
    """
    most = None if limit is None else unsigned("limit", limit)
    return map(Deal, stream(False, most, *prepare(CountOptions, sheet, options)))


@described(CheckOptions)
def check(sheet: Sheet, **options: Unpack[CheckOptions]) -> Check:
    """Lists every rule that a sheet breaks. Give the keywords that it was dealt with.

    >>> found = check([["name", "May", "June"], ["Ann", "Bins", "Bins"]], items=["Bins", "Cook"])
    >>> found.valid, found.faults[0].rule
    (False, 'repeat')
    """
    keywords, limits = prepare(CheckOptions, sheet, options)
    return Check(finish(_native.deal_check(keywords, limits), limits))
