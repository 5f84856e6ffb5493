"""Keyword options, each declared once with its type, its check and its description.

A function takes `**options: Unpack[Some]`, where `Some` is a `TypedDict` whose fields are
`Annotated[type, Keyword(...)]`. Type checkers read the types, `described` puts them into `help()`
and completion, and `checked` turns what was given into what the native half takes.
"""

import inspect
import operator
import os
import reprlib
import textwrap
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from evenhand._errors import BadInputError

F = TypeVar("F", bound=Callable[..., Any])
FilePath = str | os.PathLike[str]

# Past this, a float may not be the whole number that was typed.
LARGEST_SURE_FLOAT = 2**53


class Keyword(NamedTuple):
    check: Callable[[str, Any], Any]
    description: str
    default: object = None


def described(options: type) -> Callable[[F], F]:
    """Lists the keywords in a function's signature, and at the end of its docstring."""

    def describe(function: F) -> F:
        signature = inspect.signature(function)
        # The types would make the signature too long to read.
        named = (it for it in signature.parameters.values() if it.kind != it.VAR_KEYWORD)
        parameters = [it.replace(annotation=it.empty) for it in named]
        lines = [inspect.getdoc(function) or "", "", "Keywords:"]
        for name, annotated in options.__annotations__.items():
            keyword = annotated.__metadata__[0]
            only = inspect.Parameter.KEYWORD_ONLY
            parameters.append(inspect.Parameter(name, only, default=keyword.default))
            lines.append(textwrap.indent(f"{name}: {keyword.description}", "    "))
        function.__dict__["__signature__"] = signature.replace(parameters=parameters)
        function.__doc__ = "\n".join(lines)
        return function

    return describe


def checked(options: type, given: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords that differ from their defaults, each in the form that its check gives."""
    found = {}
    for name, value in given.items():
        if name not in options.__annotations__:
            raise unknown(name, options.__annotations__)
        keyword = options.__annotations__[name].__metadata__[0]
        if value is not None and (value := keyword.check(name, value)) is not keyword.default:
            found[name] = value
    return found


def unknown(name: str, known: Collection[str]) -> TypeError:
    import difflib

    closest = difflib.get_close_matches(name, list(known), n=1, cutoff=0.75)
    hint = f"Did you mean `{closest[0]}`?" if closest else f"It takes {', '.join(known)}."
    if "play" in known and not closest:
        hint += ' A game\'s own parameters go in a dict before these, as in {"players": 3}.'
    return TypeError(f"this function has no keyword `{name}`. {hint}")


def at_most_one(given: Mapping[str, Any], *names: str) -> None:
    if len(present := [name for name in names if name in given]) > 1:
        message = f"`{present[0]}` and `{present[1]}` do not go together"
        raise BadInputError(message, "leave one of them out")


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"`{name}` takes {wanted}, not {reprlib.repr(value)}")


def is_many(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def is_ordered(value: object) -> bool:
    """Whether it gives several values, in an order that the caller chose."""
    return is_many(value) and not isinstance(value, set | frozenset | Mapping)


def flag(name: str, value: Any) -> bool:
    if is_many(value) or value not in (True, False):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    return value


def path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise wrong_type(name, "a path", value)
    found = Path(os.path.expanduser(value))
    # The command takes this one for standard input.
    return found.absolute() if found == Path("-") else found


def whole(name: str, value: Any) -> int:
    """A float will do if it is surely whole, as `1e6` is."""
    if isinstance(value, float) and value.is_integer() and abs(value) <= LARGEST_SURE_FLOAT:
        return int(value)
    if isinstance(value, bool) or not hasattr(value, "__index__") or is_many(value):
        raise wrong_type(name, "a whole number", value)
    return operator.index(value)


def whole_from(least: int, bits: int = 64) -> Callable[[str, Any], int]:
    def check(name: str, value: Any) -> int:
        if (number := whole(name, value)) < least:
            raise BadInputError(f"`{name}` must be at least {least}")
        if number >= 2**bits:
            raise BadInputError(f"`{name}` is too large", f"it must fit in {bits} bits")
        return number

    return check


unsigned = whole_from(0)
positive = whole_from(1)
