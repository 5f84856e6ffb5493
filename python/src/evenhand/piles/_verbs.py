"""What can be asked of a take-away game."""

from collections.abc import Iterable
from typing import Annotated, Any, TypedDict, Unpack

from evenhand import _native
from evenhand._errors import BadInputError
from evenhand._keywords import (
    Keyword,
    checked,
    described,
    flag,
    is_many,
    is_ordered,
    positive,
    text,
    unsigned,
    whole,
    wrong_type,
)
from evenhand._work.limits import Limits, WorkOptions
from evenhand._work.waiting import finish
from evenhand.piles._results import Period, Starts, Values, Verdict


class Misere(TypedDict, total=False):
    misere: Annotated[bool, Keyword(flag, "Whoever cannot move wins.", False)]


class Counted(TypedDict, total=False):
    piles: Annotated[int | None, Keyword(positive, "This many piles, all with the one range.")]
    unordered: Annotated[bool, Keyword(flag, "Starts that differ only in order are one.", False)]
    mod: Annotated[int | None, Keyword(whole, "Gives the counts' remainders after division by it.")]


class CountOptions(Counted, Misere, WorkOptions):
    pass


class MoveOptions(Misere, WorkOptions):
    pass


class ValuesOptions(WorkOptions, total=False):
    no_period: Annotated[bool, Keyword(flag, "Computes every value, even past a period.", False)]


class PeriodOptions(WorkOptions, total=False):
    up_to: Annotated[int | None, Keyword(unsigned, "Looks at piles up to this size.")]


def ends(name: str, sizes: object) -> tuple[int, int]:
    """The least size and the greatest."""
    if not isinstance(sizes, range):
        if is_many(sizes) or isinstance(sizes, str):
            raise wrong_type(name, "a range such as range(1, 10), or one size", sizes)
        return whole(name, sizes), whole(name, sizes)
    if sizes.step != 1:
        raise BadInputError("a range of sizes cannot have a step")
    if not sizes:
        raise BadInputError("a range of sizes is empty", "`range(1, 4)` is 1, 2 and 3")
    return sizes.start, sizes.stop - 1


def prepare(options: type, rule: str, given: Any) -> tuple[dict[str, Any], Limits]:
    keywords = checked(options, given) | {"rule": text("rule", rule)}
    # As in the command, piles keep to the library's own limit on memory.
    return keywords, Limits.taken_from(keywords)._replace(max_memory=None)


@described(CountOptions)
def count(
    rule: str, ranges: range | Iterable[range | int], **options: Unpack[CountOptions]
) -> Starts:
    """Counts the starts that each player wins.

    >>> count("kayles", range(1, 10**18 + 1), piles=10**6, mod=1_000_000_007).first
    654234084

    Args:
        rule: What a move may do. `help(evenhand.piles)` lists the rules.
        ranges: For each pile, the sizes that it may start with. A lone range is one pile's.
    """
    keywords, limits = prepare(CountOptions, rule, options)
    given = [ranges] if isinstance(ranges, range) or not is_many(ranges) else list(ranges)
    # A pair of numbers is more likely meant as the ends of a range than as one start.
    if not any(isinstance(it, range) for it in given):
        raise wrong_type("ranges", "a range such as range(1, 10) for each pile", ranges)
    if "piles" in keywords and len(given) > 1:
        message = f"`piles` repeats one range, but there are {len(given)}"
        raise BadInputError(message, "leave out `piles`, and give a range for each pile")
    sizes = [ends("ranges", it) for it in given]
    return Starts(finish(_native.piles_count(sizes, keywords, limits), limits))


@described(MoveOptions)
def move(rule: str, sizes: int | Iterable[int], **options: Unpack[MoveOptions]) -> Verdict:
    """Says who wins from a position, and by which moves.

    >>> verdict = move("nim", [3, 4, 5])
    >>> verdict.winner, verdict.moves
    ('first', [[1, 4, 5]])

    Args:
        rule: What a move may do. `help(evenhand.piles)` lists the rules.
        sizes: The size of each pile.
    """
    keywords, limits = prepare(MoveOptions, rule, options)
    given: Any = sizes if is_ordered(sizes) else [sizes]
    piles = [whole("sizes", size) for size in given]
    return Verdict(finish(_native.piles_move(piles, keywords, limits), limits))


@described(ValuesOptions)
def values(rule: str, sizes: range | int, **options: Unpack[ValuesOptions]) -> Values:
    """Gives each pile's nim-value.

    >>> values("kayles", range(8)).values
    [0, 1, 2, 3, 1, 4, 3, 2]

    Args:
        rule: What a move may do. `help(evenhand.piles)` lists the rules.
        sizes: The sizes of the piles.
    """
    keywords, limits = prepare(ValuesOptions, rule, options)
    work = _native.piles_values(ends("sizes", sizes), keywords, limits)
    return Values(finish(work, limits))


@described(PeriodOptions)
def period(rule: str, **options: Unpack[PeriodOptions]) -> Period:
    """Proves from which pile on the nim-values repeat, and how often.

    >>> found = period("kayles")
    >>> found.start, found.length
    (71, 12)

    Args:
        rule: What a move may do. `help(evenhand.piles)` lists the rules.

    Raises:
        LimitError: If no proof is found.
    """
    keywords, limits = prepare(PeriodOptions, rule, options)
    return Period(finish(_native.piles_period(keywords, limits), limits))
