"""The parameters and the keywords of games."""

import itertools
import numbers
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypedDict

from evenhand._errors import BadInputError
from evenhand._keywords import (
    Keyword,
    flag,
    is_many,
    is_ordered,
    positive,
    text,
    unsigned,
    whole,
    wrong_type,
)
from evenhand._work.limits import ExecutorOptions, GameOptions

Params = Mapping[str, int]
Grid = Mapping[str, int | Iterable[int]]
Styles = str | Iterable[str]
Script = str | Iterable[str | int]

# More than any sweep may have, so that an endless iterator is refused like a long one.
MOST_VALUES = 100_000


def setting(params: Params | None) -> list[str]:
    """Each parameter as it is typed."""

    def typed(name: str, value: object) -> str:
        if is_many(value):
            raise BadInputError(f"`{name}` has several values", "`evenhand.sweep` takes those")
        return f"{name}={param(name, value)}"

    return [typed(name, value) for name, value in entries(params)]


def grid(params: Grid | None) -> list[str]:
    """The same for a sweep. Each value is typed as a range, which is what makes it one."""

    def typed(name: str, values: Any) -> str:
        given = values if is_many(values) else [values]
        found = [param(name, value) for value in itertools.islice(given, MOST_VALUES)]
        if not found:
            raise BadInputError(f"`{name}` has no values to sweep")
        return f"{name}=" + ",".join(f"{value}..{value}" for value in found)

    return [typed(name, values) for name, values in entries(params)]


def entries(params: Any) -> list[tuple[str, Any]]:
    if params is not None and not hasattr(params, "items"):
        raise wrong_type("params", 'a dict such as {"goal": 50}', params)
    found = [] if params is None else list(params.items())
    for name, _ in found:
        if not (isinstance(name, str) and name.isidentifier()):
            raise BadInputError(f"no parameter can be called {name!r}")
    return found


def param(name: str, value: object) -> int:
    number = int(value) if isinstance(value, bool) else whole(name, value)
    if not -(2**63) <= number < 2**63:
        raise BadInputError(f"`{name}` is too large", "a parameter must fit in 64 bits")
    return number


def styles(name: str, value: Any) -> list[str]:
    if isinstance(value, str):
        return value.split(",")
    if not is_ordered(value):
        raise wrong_type(name, "a style or a list of styles", value)
    if not (found := [text(name, style) for style in value]):
        raise BadInputError(f"`{name}` has no styles", "leave it out for the usual ones")
    return found


def entry(name: str, value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) else str(whole(name, value))


def script_text(name: str, value: Any) -> str:
    if is_many(value) and not is_ordered(value):
        raise wrong_type(name, "a string or a list", value)
    return ",".join(entry(name, it) for it in value) if is_many(value) else entry(name, value)


def real(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number", value)
    return float(value)


class Seeded(TypedDict, total=False):
    seed: Annotated[
        int | None,
        Keyword(
            unsigned, "What chance follows from. By default a fresh one, which the result has."
        ),
    ]


class Played(TypedDict, total=False):
    play: Annotated[
        Styles | None,
        Keyword(styles, 'For all or for each seat: "best", "random", "search:200", "hold_at:20".'),
    ]


class Solved(Played, total=False):
    exact: Annotated[bool, Keyword(flag, "Insists on fractions, however long they take.", False)]
    decimal: Annotated[bool, Keyword(flag, "Skips fractions, and proves a bound.", False)]
    within: Annotated[float | None, Keyword(real, "In a game with secrets, the error to reach.")]
    after: Annotated[
        Script | None,
        Keyword(
            script_text, 'Starts after these rolls, cards and choices, such as [6, "Roll", 4].'
        ),
    ]
    length: Annotated[bool, Keyword(flag, "Finds how long games last.", False)]
    spread: Annotated[str | None, Keyword(text, "Finds how the total of this tally varies.")]


class Simulated(TypedDict, total=False):
    simulate: Annotated[
        float | None, Keyword(positive, "Plays this many games instead of solving.")
    ]


class OddsOptions(Solved, Simulated, Seeded, ExecutorOptions, GameOptions):
    pass


class StrategyOptions(Solved, GameOptions):
    pass


class Compared(TypedDict, total=False):
    play: Annotated[
        Styles | None,
        Keyword(styles, "The styles. By default random, the plain strategies, and best or search."),
    ]
    simulate: Annotated[
        float | None,
        Keyword(positive, "The games in each seating that is not solved; a minute's worth in all."),
    ]


class CompareOptions(Compared, Seeded, ExecutorOptions, GameOptions):
    pass


class Scripted(TypedDict, total=False):
    script: Annotated[
        Script | None,
        Keyword(script_text, "Each roll, card and choice in order, in place of a seed and styles."),
    ]
    as_seat: Annotated[int | None, Keyword(unsigned, "Tells only what this seat saw.")]


class PlayOptions(Played, Seeded, Scripted, GameOptions):
    pass
