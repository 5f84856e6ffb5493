import itertools
from fractions import Fraction
from pathlib import Path

import numpy
import pytest

import evenhand
from evenhand import BadInputError, InputWarning, LimitError, Rules, odds, sweep

COIN = 'players 2\nparam n = 2\nrequire n != 4, "not 4"\nturn { if roll(1..n) == 1 { win } }'


def test_the_ball_gift_is_exact():
    found = odds("ball-gift", {"players": 4, "green": 1, "red": 1, "black": 1})
    assert [seat.exact for seat in found.seats] == [Fraction(n, 6) for n in [1, 3, 1, 1]]
    assert (found.seats[1].value, found.seats[1].error, found.best_seat) == (0.5, 0.0, 1)
    assert (found.gap.exact, found.mean_turns.exact, found.positions) == (Fraction(1, 3), 4, 8)
    assert (f"{found.seats[1]:.0%}", found.seed, found.points) == ("50%", None, None)


def test_decimals_have_a_bound_and_no_fraction():
    seat = odds(Rules(COIN), decimal=True).seats[0]
    assert seat.exact is None
    assert abs(Fraction(seat.value) - Fraction(2, 3)) <= seat.error < 1e-9


def test_a_fraction_may_have_more_digits_than_python_reads():
    text = (
        'players 1\ntable n = 0\nturn { if d10 == 1 { end "out" }\nn += 1\nif n == 5000 { win } }'
    )
    seat = odds(Rules(text), exact=True).seats[0]
    assert seat.exact == Fraction(9, 10) ** 5000
    assert "Fraction(…)" in repr(seat)


def test_points_records_spreads_and_choices():
    assert odds("kuhn-poker").points[0].value == pytest.approx(-1 / 18, abs=1e-6)
    assert odds("ability-score").records["score"]["18"].seats[0].exact == Fraction(7, 432)
    rules = Rules('players 1\nturn { tally "pips", d6\nwin }')
    found = odds(rules, spread="pips", length=True)
    totals = found.spread.seats[0]
    assert (totals.distribution[2].exact, totals.at_least[5].exact) == (
        Fraction(1, 6),
        Fraction(1, 3),
    )
    assert (totals.p1, totals.median, totals.p99, found.length.median) == (1, 3, 6, 1)
    assert found.tallies["pips"][0].exact == Fraction(7, 2)
    choice = odds("pig", {"goal": 10}, after=[2]).choice
    assert (choice.seat, choice.best, choice.chances) == (0, "Roll", None)
    assert choice.options["Roll"].value > choice.options["Hold"].value


def test_a_fresh_seed_is_kept_and_gives_the_same_again():
    first, second = (odds("craps", simulate=200) for _ in range(2))
    assert first.seed != second.seed
    assert odds("craps", simulate=200, seed=first.seed) == first
    assert sweep("craps", simulate=200, seed=first.seed).seed == first.seed


def test_a_sweep_keeps_its_refusals_and_takes_any_iterable():
    found = sweep(Rules(COIN), {"n": numpy.arange(3, 6), "players": numpy.int64(2)})
    assert [run.refused for run in found.runs] == [None, "not 4", None]
    assert found.runs[0].odds == odds(Rules(COIN), {"n": 3})
    assert found.contenders == [found.fairest] == found.runs[2:]
    frame = found.to_pandas()
    assert list(frame.index) == [3, 4, 5]
    assert (frame.loc[3, "seat 0"], frame.loc[4, "refused"]) == (0.6, "not 4")
    assert frame["gap"].idxmin() == 5


def test_a_sweep_of_players_or_of_points_has_the_right_table():
    frame = sweep(Rules(COIN), {"players": [2, 3]}).to_pandas()
    assert frame["seat 2"].isna().tolist() == [True, False]
    assert sweep("kuhn-poker").to_pandas()["seat 0"][0] == pytest.approx(-1 / 18, abs=1e-6)


def test_a_plain_end_is_not_lost():
    rules = Rules("players 2\nturn { if d3 == 1 { win } else if d2 == 1 { end } }")
    assert (odds(rules).endings, odds(rules).plain_end.exact) == ({}, Fraction(1, 2))
    assert odds(rules).to_pandas("endings")["chance"].to_dict() == {"end": 0.5}
    assert sweep(rules).to_pandas()["ending end"][0] == 0.5


def test_a_strategy_answers_questions():
    strategy = evenhand.strategy("pig", {"goal": 10})
    assert strategy.choice_after([2]) == evenhand.Decision("Roll", {"Roll": 1.0})
    assert strategy.choice_after([2, "Roll"]) is None
    frame = strategy.to_pandas()
    row = frame[frame["so far this turn"] == ""].iloc[-1]
    position = {name: row[name] for name in ["total", "me.score", "next.score"]}
    assert strategy.choice_in(position).option == row["option"]
    assert frame["worth"].between(0, 1).all()


def test_a_game_is_a_name_a_path_or_rules():
    Path("coin.game").write_bytes(COIN.replace("\n", "\r\n").encode("utf-16"))
    Path("pig").write_text(COIN)
    games = ["coin.game", Path("coin.game"), Path("pig"), Rules(COIN), Rules.read("pig")]
    assert {odds(game).seats[0].exact for game in games} == {Fraction(2, 3)}
    with pytest.warns(InputWarning, match="this is the bundled `pig`"):
        assert odds("pig", {"goal": 2}).game == "Pig"
    assert Rules.read("coin.game").text == COIN


def test_a_changed_file_is_read_again():
    for sides in [2, 3]:
        Path("coin.game").write_text(COIN.replace("n = 2", f"n = {sides}"))
        assert odds("coin.game").params["n"] == sides


def test_an_error_has_its_caret_and_its_hint():
    with pytest.raises(BadInputError) as caught:
        Rules("players 2\nturn { if d2 = 1 { win } }", "coin.game")
    error = caught.value
    assert (error.line, error.column, error.hint) == (2, 14, "use `==` to compare")
    assert "--> coin.game:2:14" in str(error)
    assert "  |              ^\n" in str(error)
    assert isinstance(error, ValueError)


def test_advice_is_python_that_runs():
    rules = Rules("players 2\nparam n = 1\nturn { let x = 6 / (d6 - n)\nif x > 0 { win } }")
    with pytest.raises(BadInputError) as caught:
        odds(rules, {"n": 2})
    call = caught.value.notes[0].partition(": ")[2]
    with pytest.raises(BadInputError, match="divides by zero"):
        eval(call, {"evenhand": evenhand, "rules": rules})
    with pytest.raises(LimitError, match="raise the limit with `max_memory=`"):
        odds("pig", max_memory="100kB")


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: odds("pog"), BadInputError, "did you mean `pig`"),
        (lambda: odds(COIN), BadInputError, "evenhand.Rules"),
        (lambda: odds("-"), BadInputError, "no such file"),
        (lambda: odds(3), TypeError, "`game` takes"),
        (lambda: odds("pig", goal=3), TypeError, "go in a dict"),
        (lambda: odds("pig", players=3), TypeError, "go in a dict"),
        (lambda: odds("pig", after={3, 4}), TypeError, "a string or a list"),
        (lambda: odds("pig", simlate=3), TypeError, "Did you mean `simulate`"),
        (lambda: odds("pig", {"gaol": 3}), BadInputError, "goal"),
        (lambda: odds("pig", {"goal": 2.5}), TypeError, "a whole number"),
        (lambda: odds("pig", {"goal": "2..5"}), TypeError, "a whole number"),
        (lambda: odds("pig", {"goal": 10**5000}), BadInputError, "too large"),
        (lambda: odds("pig", {"goal": range(3)}), BadInputError, "evenhand.sweep"),
        (lambda: odds("pig", exact=True, simulate=9), BadInputError, "do not go together"),
        (lambda: odds("pig", exact="no"), TypeError, "True or False"),
        (lambda: odds("pig", simulate=True), TypeError, "a whole number"),
        (lambda: odds("pig", simulate=0), BadInputError, "at least 1"),
        (lambda: odds("pig", simulate=9, seed=-1), BadInputError, "at least 0"),
        (lambda: odds("pig", play={"best", "random"}), TypeError, "a list of styles"),
        (lambda: odds("pig", max_memory="lots"), BadInputError, "500MB"),
        (lambda: odds("pig", executor=4), TypeError, "Executor"),
        (lambda: odds("craps").to_pandas("length"), BadInputError, "length=True"),
        (lambda: odds("craps").to_csv("no/such.csv"), BadInputError, "folder does not exist"),
        (lambda: sweep("pig", {"goal": []}), BadInputError, "no values"),
        (lambda: sweep("pig", {"goal": itertools.count(1)}), LimitError, "10,000 settings"),
        (lambda: evenhand.play("pig", script="9"), BadInputError, "9"),
        (lambda: evenhand.play("pig", script="2", seed=1), BadInputError, "do not go together"),
    ],
)
def test_a_slip_is_named(call, kind, words):
    with pytest.raises(kind, match=words):
        call()
