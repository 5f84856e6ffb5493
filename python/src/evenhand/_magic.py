"""The cell magic `%%game`."""

import shlex
from typing import Any, NoReturn

from evenhand import _native
from evenhand._errors import BadInputError
from evenhand._games.odds import Odds
from evenhand._games.sweep import Sweep
from evenhand._games.verbs import solve
from evenhand._rules import Rules
from evenhand._work.progress import running_ipython


def game(line: str, cell: str, namespace: dict[str, Any]) -> Odds | Sweep:
    """Solves the rules in this cell, and shows the odds.

        %%game [NAME=VALUE ...] [--rules VARIABLE] [OPTIONS]

    A range such as `goal=10..20`, or a list such as `goal=10,20`, makes a sweep. `--rules` keeps
    the rules in a variable, for `evenhand.odds` and the others. The options are those of the
    command: --play, --exact, --decimal, --simulate, --seed, --within, --after, --length, --spread,
    --max-memory and --threads.
    """
    options = parse(line)
    params, variable = options.pop("params"), options.pop("rules")
    # The line of the magic counts too, so that errors have the cell's line numbers.
    rules = Rules("\n" + cell, f"<{variable or 'rules'}>")
    if variable:
        namespace[variable] = rules
    reports = solve(rules, params, False, options)
    return Sweep(reports) if "runs" in reports.forms else Odds(reports)


def parse(line: str) -> dict[str, Any]:
    import argparse

    def refuse(message: str) -> NoReturn:
        raise BadInputError(message, "`%%game?` lists the options")

    class Parser(argparse.ArgumentParser):
        def error(self, message: str) -> NoReturn:
            refuse(message)

    def number(text: str) -> int:
        return _native.parse_integer(text)

    def variable(text: str) -> str:
        return text if text.isidentifier() else refuse(f"no variable can be called `{text}`")

    parser = Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("params", nargs="*")
    parser.add_argument("--rules", type=variable)
    parser.add_argument("--within", type=float)
    for option in ["--exact", "--decimal", "--length"]:
        parser.add_argument(option, action="store_true")
    for option in ["--simulate", "--seed", "--threads"]:
        parser.add_argument(option, type=number)
    for option in ["--play", "--after", "--spread", "--max-memory"]:
        parser.add_argument(option)
    try:
        words = shlex.split(line, comments=True)
    except ValueError:
        refuse("a quote is not closed")
    return vars(parser.parse_intermixed_args(words))


def load_ipython_extension(ipython: Any) -> None:
    """Adds `%%game` to an IPython shell. `%load_ext evenhand` calls this, and so does importing."""

    def magic(line: str, cell: str) -> Odds | Sweep:
        return game(line, cell, ipython.user_ns)

    magic.__doc__ = game.__doc__
    ipython.register_magic_function(magic, "cell", "game")


def load_if_in_ipython() -> None:
    if ipython := running_ipython():
        load_ipython_extension(ipython)
