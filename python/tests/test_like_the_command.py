"""Each keyword does what the command's option does."""

import inspect
import re
import shlex
from datetime import date
from pathlib import Path

import pytest

import evenhand
from evenhand import compare, deal, odds, piles, play, sweep

ROTA = "name,never,Week 1,Week 2,Week 3\nAnn,Bins,Cook,,\nBo,,Bins,-,\nCy,,Mop,,\n"
FORM = "Who,Spouse,Home,Wants,Extra,Slot\nA,B,x,tea,1,\nB,,y,,2,\nC,,z,jam,3,\nD,,z,,4,\nE,,w,,5,\n"
CLASS = "name,Foe,Pal\nA,B,\nB,,\nC,,p\nD,,p\nE,,\nF,,\n"
SANTA = "name,2026\nA,B\nB,C\nC,D\nD,A\n"
PIG = {"goal": 8}

CASES = {
    "odds ball-gift players=5 --length": lambda: odds("ball-gift", {"players": 5}, length=True),
    "odds pig goal=8 --play best,hold_at:3 --exact": lambda: odds(
        "pig", PIG, play=["best", "hold_at:3"], exact=True
    ),
    "odds pig goal=8 --decimal --after 2,Roll,3": lambda: odds(
        "pig", PIG, decimal=True, after=[2, "Roll", 3]
    ),
    "odds pig goal=8 --spread 'points lost'": lambda: odds("pig", PIG, spread="points lost"),
    "odds pig goal=8 --play search:9 --simulate 20 --seed 3": lambda: odds(
        "pig", PIG, play="search:9", simulate=2e1, seed=3
    ),
    "odds kuhn-poker --within 1e-2": lambda: odds("kuhn-poker", within=1e-2),
    "odds pig goal=8 head_start=0..2": lambda: sweep("pig", PIG | {"head_start": range(3)}),
    "odds pig goal=5..5": lambda: sweep("pig", {"goal": 5}),
    "compare pig goal=8 --play random,search:5 --simulate 9 --seed 1": lambda: compare(
        "pig", PIG, play="random,search:5", simulate=9, seed=1
    ),
    "play pig goal=8 --seed 7 --play best": lambda: play("pig", PIG, seed=7, play="best"),
    "play pig goal=8 --script 2,Roll": lambda: play("pig", PIG, script=[2, "Roll"]),
    "play kuhn-poker --seed 7 --as 1": lambda: play("kuhn-poker", seed=7, as_seat=1),
    "games": evenhand.games,
    "piles count flowers 1..3 1..2 4": lambda: piles.count(
        "flowers", [range(1, 4), range(1, 3), 4]
    ),
    "piles count nim 0..9 --piles 4 --unordered --mod 97 --misere": lambda: piles.count(
        "nim", range(10), piles=4, unordered=True, mod=97, misere=True
    ),
    "piles move nim 1 1 --misere": lambda: piles.move("nim", [1, 1], misere=True),
    "piles values kayles 5..300 --no-period": lambda: piles.values(
        "kayles", range(5, 301), no_period=True
    ),
    "piles period 0.137 --up-to 1000": lambda: piles.period("0.137", up_to=1000),
    "deal draw rota.csv --from 2 --rounds 4 --repeat --seed 1": lambda: deal.draw(
        "rota.csv", from_round=2, rounds=4, repeat=True, seed=1
    ),
    "deal draw santa.csv --each-other --next --one-loop --seed 1": lambda: deal.draw(
        Path("santa.csv"), each_other=True, next=True, one_loop=True, seed=1
    ),
    "deal draw form.csv --each-other --no-mutual --name Who --never Spouse --group Home --wishes Wants --keep Extra --round Slot --seed 1": lambda: (
        deal.draw(
            "form.csv",
            each_other=True,
            no_mutual=True,
            name="Who",
            never="Spouse",
            group="Home",
            wishes="Wants",
            keep=["Extra"],
            round="Slot",
            seed=1,
        )
    ),
    "deal draw --players 5 --items a --rounds 6 --sit-out --pro-rata --gap 2 --repeat --start 2027-01-04 --every day --seed 1": lambda: (
        deal.draw(
            players=5,
            items=["a"],
            rounds=6,
            sit_out=True,
            pro_rata=True,
            gap=2,
            repeat=True,
            start=date(2027, 1, 4),
            every="day",
            seed=1,
        )
    ),
    "deal draw --players 7 --items a*2,b --even --mix --repeat --rounds 3 --seed 1": lambda: (
        deal.draw(
            players=7, items={"a": 2, "b": 1}, even=True, mix=True, repeat=True, rounds=3, seed=1
        )
    ),
    "deal draw --players A,B,C,D --items 4 --rounds 4 --balanced --seed 1": lambda: deal.draw(
        players="A,B,C,D", items=4, rounds=4, balanced=True, seed=1
    ),
    "deal groups class.csv --groups 2 --apart Foe --together Pal --rounds 2 --seed 1": lambda: (
        deal.groups("class.csv", groups=2, apart="Foe", together="Pal", rounds=2, seed=1)
    ),
    "deal groups --players 9 --size 3 --rounds most --seed 1": lambda: deal.groups(
        players=9, size=3, rounds="most", seed=1
    ),
    "deal league --players 5 --twice --seed 1": lambda: deal.league(players=5, twice=True, seed=1),
    "deal repair santa.csv --each-other --join E,F --leave B --seed 1": lambda: deal.repair(
        "santa.csv", each_other=True, join=["E", "F"], leave="B", seed=1
    ),
    "deal count --players 4 --items 4 --rounds 3": lambda: deal.count(players=4, items=4, rounds=3),
    "deal check santa.csv --each-other": lambda: deal.check("santa.csv", each_other=True),
}


@pytest.fixture(autouse=True)
def sheets(in_an_empty_folder):
    for name, text in {"rota": ROTA, "form": FORM, "class": CLASS, "santa": SANTA}.items():
        Path(f"{name}.csv").write_text(text)


@pytest.mark.parametrize("typed", CASES)
def test_text_json_and_csv_are_the_commands(typed, command):
    result, words = CASES[typed](), shlex.split(typed)
    assert result.to_json() == command(*words, "--format=json")
    assert result.to_csv() == command(*words, "--format=csv")
    assert str(result) == command(*words).rstrip("\n")


def test_streams_are_the_commands(command):
    problem, typed = {"players": 3, "items": 3}, ["--players=3", "--items=3"]
    lines = command("deal", "list", *typed, "--limit=4").splitlines(keepends=True)
    assert [it.to_json() for it in deal.list(**problem, limit=4)] == lines
    seeds = re.findall(
        r'"seed":"(\d+)"', command("deal", "draw", *typed, "--samples=3", "--seed=1")
    )
    assert [it.seed for it in deal.draws(**problem, samples=3, seed=1)] == list(map(int, seeds))


def test_files_are_the_commands(command):
    command("odds", "pig", "goal=8", "--length", "--strategy=a.csv", "--report=a.html")
    evenhand.strategy("pig", PIG).to_csv("b.csv")
    odds("pig", PIG, length=True).to_html("b.html")
    assert Path("b.html").read_text() == Path("a.html").read_text()
    assert Path("b.csv").read_text() == Path("a.csv").read_text()
    assert evenhand.strategy("pig", PIG).to_csv() == Path("a.csv").read_text()


# Options that are methods of the result, or keywords of another name.
ELSEWHERE = {
    "help": None,
    "format": None,
    "report": None,
    "strategy": None,
    "samples": None,
    "as": "as_seat",
    "from": "from_round",
}
VERBS = {
    "odds": odds,
    "compare": compare,
    "play": play,
    **{f"piles {verb}": getattr(piles, verb) for verb in ["count", "move", "values", "period"]},
    **{
        f"deal {verb}": getattr(deal, verb)
        for verb in ["draw", "groups", "league", "repair", "count", "list", "check"]
    },
}


@pytest.mark.parametrize("verb", VERBS)
def test_each_option_has_a_keyword(verb, command):
    options = re.findall(
        r"^(?: {6}|  -\w, )--([a-z-]+)", command(*verb.split(), "--help"), re.MULTILINE
    )
    wanted = {ELSEWHERE.get(option, option.replace("-", "_")) for option in options} - {None}
    assert "threads" in wanted
    assert wanted <= inspect.signature(VERBS[verb]).parameters.keys()


def test_the_command_has_its_name_and_its_exit_codes(command):
    assert command("--version") == f"evenhand {evenhand.__version__}\n"
    assert "Usage: evenhand odds" in command("odds", "--help")
    command("deal", "draw", "--players=3", "--items=2", code=1)
    command("odds", "--nonsense", code=2)
    command("odds", "pig", "--max-memory=100kB", code=3)
