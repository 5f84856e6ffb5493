"""What holds of every kind of result."""

import functools
import gzip
import inspect
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from examples import EXAMPLES

import evenhand
from evenhand import deal, piles

PROPERTIES = (property, functools.cached_property)


def attributes(result):
    members = inspect.getmembers(type(result), lambda it: isinstance(it, PROPERTIES))
    return {name: getattr(result, name) for name, _ in members if not name.startswith("_")}


@pytest.mark.parametrize("kind", EXAMPLES)
def test_a_pickle_has_it_all(kind):
    result = EXAMPLES[kind]()
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(result))))
    assert (copy, attributes(copy)) == (result, attributes(result))
    assert (str(copy), copy.to_csv()) == (str(result), result.to_csv())
    assert copy._repr_html_() == result._repr_html_()
    assert len(result.to_pandas()) > 0
    assert copy.to_pandas().equals(result.to_pandas())


@pytest.mark.parametrize("kind", EXAMPLES)
def test_changing_what_an_attribute_gave_changes_nothing_else(kind):
    whole = EXAMPLES[kind]()
    expected = attributes(whole)
    for name in [name for name, it in expected.items() if isinstance(it, list | dict)]:
        result = pickle.loads(pickle.dumps(whole))
        getattr(result, name).clear()
        assert attributes(result) | {name: expected[name]} == expected
        assert result.to_pandas().equals(whole.to_pandas())
        assert result._repr_html_() == whole._repr_html_()


def test_stored_pickles_still_open():
    """The file has these examples as the first wheel pickled them, and never changes."""
    stored = pickle.loads(gzip.decompress(Path(__file__).with_name("pickles.gz").read_bytes()))
    for kind, old in stored.items():
        new = EXAMPLES[kind]()
        assert attributes(old) == attributes(new)
        assert old.to_pandas().equals(new.to_pandas())
        assert old._repr_html_().startswith("<div")
    assert len(stored) == 18


def test_rules_and_errors_pickle():
    rules = evenhand.games()["pig"]
    assert pickle.loads(pickle.dumps(rules)) == rules
    with pytest.raises(evenhand.BadInputError) as caught:
        evenhand.Rules("players 2\nturn { wn }")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), copy.line) == (type(caught.value), str(caught.value), 2)


def test_each_table_of_the_odds():
    odds = EXAMPLES["odds"]()
    assert odds.to_pandas()["exact"].tolist() == [seat.exact for seat in odds.seats]
    assert odds.to_pandas("length")["chance"].sum() == pytest.approx(1)
    assert odds.to_pandas("spread").loc[(0, 0), "at_least"] == pytest.approx(1)
    assert (
        odds.to_pandas("tallies")["mean"]["points lost", 1] == odds.tallies["points lost"][1].value
    )
    assert odds.to_pandas("choice")["worth"].idxmax() == odds.choice.best
    assert odds.to_pandas("endings").empty
    assert evenhand.odds("ability-score").to_pandas("records")["times"].sum() == pytest.approx(1)


def test_users_text_stays_text():
    tag = "<img src=x onerror=alert(1)>"
    rules = evenhand.Rules(
        f'game "{tag}"\nplayers 2\nturn {{ choose {{ A => end "{tag}", B => win }} }}'
    )
    results = [
        rules,
        evenhand.odds(rules, play="random"),
        evenhand.play(rules, script="A"),
        deal.draw([["name", f"Week {tag}"], [tag, ""]], items=[f"a {tag}"], round=f"Week {tag}"),
        deal.groups(players=[tag, "b"], size=2),
    ]
    for result in results:
        assert "&lt;img" in result._repr_html_()
        assert "<img" not in result._repr_html_()


def test_a_notebook_gets_charts_and_only_the_start_of_a_long_table():
    assert EXAMPLES["odds"]()._repr_html_().count("<svg") >= 3
    assert "<td>244/495</td>" in evenhand.odds("craps")._repr_html_()
    assert deal.draw(players=200, items=200)._repr_html_().count("<tr>") == 61


def test_pandas_and_ipython_are_optional():
    code = """
import sys
sys.modules.update(pandas=None, numpy=None, IPython=None, distributed=None)
import evenhand
draw = evenhand.deal.draw([["name"], ["Ann"], [None], [2.0]], items=2)
assert "Ann" in draw._repr_html_()
draw.to_pandas()
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.stderr.endswith("`to_pandas` needs pandas: run `pip install pandas`\n")


@pytest.mark.parametrize("module", [evenhand, piles, deal])
def test_all_that_is_public_is_described(module):
    for name in module.__all__:
        item = getattr(module, name)
        members = inspect.getmembers(item) if inspect.isclass(item) else []
        own = [it for name, it in members if name[0] != "_" and isinstance(it, PROPERTIES)]
        assert all(it.__doc__ for it in [item, *own]), name
