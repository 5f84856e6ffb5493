"""The keywords of deals."""

import datetime
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, TypedDict

from evenhand._keywords import FilePath, Keyword, flag, path, text, unsigned
from evenhand._work.limits import WorkOptions
from evenhand.deal._sheets import Names, day, items, names, one_or_more, people, single

Day = str | datetime.date
Headings = int | Day | Iterable[int | Day]


def rounds(name: str, value: object) -> int | str:
    return "most" if isinstance(value, str) and value == "most" else unsigned(name, value)


class Problem(TypedDict, total=False):
    players: Annotated[
        Names | None,
        Keyword(names, "Names, a count or a file. With a sheet: who plays from now on."),
    ]
    items: Annotated[
        Names | Mapping[str, int] | None,
        Keyword(items, 'Names, a count or a file. "Dishes*2" or {"Dishes": 2} has two places.'),
    ]
    rounds: Annotated[
        int | Literal["most"] | None,
        Keyword(rounds, 'How many there are in all, or for groups "most".'),
    ]
    from_round: Annotated[
        int | Day | None,
        Keyword(single, "Earlier rounds, by heading or number from 1, are history."),
    ]
    next: Annotated[
        bool, Keyword(flag, "Rounds with a filled cell are history, and one more is dealt.", False)
    ]
    start: Annotated[Day | None, Keyword(day, "Heads the rounds with dates from this one on.")]
    every: Annotated[
        str | None, Keyword(text, '"day", "weekday", "week", "month", or such as "2weeks".')
    ]


class Columns(TypedDict, total=False):
    name: Annotated[
        str | None, Keyword(single, 'The column of names. "First name+Last name" joins two.')
    ]
    never: Annotated[
        Headings | None, Keyword(one_or_more, "Columns that list what a player must not get.")
    ]
    apart: Annotated[
        Headings | None, Keyword(one_or_more, "Columns that list whom a player is kept from.")
    ]
    group: Annotated[
        str | None,
        Keyword(single, "The column of households, who neither draw nor meet each other."),
    ]
    together: Annotated[
        str | None,
        Keyword(single, "For groups: those who share a label in this column stay together."),
    ]
    wishes: Annotated[str | None, Keyword(single, "The column of wish lists, for the envelopes.")]
    round: Annotated[
        Headings | None, Keyword(one_or_more, "Columns that are rounds, whatever their headings.")
    ]
    keep: Annotated[Headings | None, Keyword(one_or_more, "Columns to carry through untouched.")]
    tab: Annotated[str | None, Keyword(text, "The tab of a workbook.")]
    encoding: Annotated[
        str | None, Keyword(text, 'The encoding of a text file, such as "windows-1250".')
    ]


class ItemRules(TypedDict, total=False):
    each_other: Annotated[
        bool, Keyword(flag, "The items are the players, as in Secret Santa.", False)
    ]
    no_mutual: Annotated[bool, Keyword(flag, "No two draw each other in a round.", False)]
    one_loop: Annotated[bool, Keyword(flag, "Each round is one circle.", False)]
    sit_out: Annotated[
        bool, Keyword(flag, "With more players than places, shares the turns off evenly.", False)
    ]
    pro_rata: Annotated[
        bool, Keyword(flag, "With `sit_out`: duties go by the rounds present.", False)
    ]
    gap: Annotated[
        int | None,
        Keyword(unsigned, "With `sit_out`: at least this many rounds off between duties."),
    ]
    repeat: Annotated[
        bool, Keyword(flag, "Where repeats cannot be avoided, spreads them evenly.", False)
    ]
    even: Annotated[
        bool, Keyword(flag, "Loads differ by one at most, in proportion to the places.", False)
    ]
    balanced: Annotated[
        bool, Keyword(flag, "Every item directly follows every other equally often.", False)
    ]
    mix: Annotated[
        bool, Keyword(flag, "Where an item has several places, varies who shares it.", False)
    ]


class GroupRules(TypedDict, total=False):
    size: Annotated[int | None, Keyword(unsigned, "Groups of at most this many.")]
    groups: Annotated[int | None, Keyword(unsigned, "This many groups.")]


class LeagueRules(TypedDict, total=False):
    twice: Annotated[bool, Keyword(flag, "A league has return matches.", False)]


class AnyRules(ItemRules, GroupRules, LeagueRules, total=False):
    league: Annotated[bool, Keyword(flag, "The sheet is a league's.", False)]


class Seed(TypedDict, total=False):
    seed: Annotated[
        int | None, Keyword(unsigned, "What the deal follows from. By default a fresh one.")
    ]


class Files(TypedDict, total=False):
    out: Annotated[
        FilePath | None,
        Keyword(path, "Writes the sheet as .csv, .tsv or .xlsx, or a calendar as .ics."),
    ]
    split: Annotated[
        FilePath | None,
        Keyword(path, "Writes envelopes in this folder, and keeps the deal unseen."),
    ]
    calendars: Annotated[
        FilePath | None, Keyword(path, "Writes a calendar for each player in this folder.")
    ]


class Changes(TypedDict, total=False):
    join: Annotated[str | int | Iterable[str | int] | None, Keyword(people, "Those who join.")]
    leave: Annotated[str | int | Iterable[str | int] | None, Keyword(people, "Those who leave.")]


class CountOptions(Problem, ItemRules, Columns, WorkOptions):
    pass


class DrawsOptions(Problem, Seed, ItemRules, Columns, WorkOptions):
    pass


class DrawOptions(Problem, Seed, ItemRules, Files, Columns, WorkOptions):
    pass


class GroupsOptions(GroupRules, Problem, Seed, Files, Columns, WorkOptions):
    pass


class LeagueOptions(Problem, LeagueRules, Seed, Files, Columns, WorkOptions):
    pass


class RepairOptions(Changes, Problem, Seed, AnyRules, Files, Columns, WorkOptions):
    pass


class CheckOptions(Problem, AnyRules, Columns, WorkOptions):
    pass
