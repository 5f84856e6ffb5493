import pickle

import pytest

from evenhand import BadInputError, LimitError, piles


def test_the_flower_game():
    starts = piles.count("flowers", [range(1, 4), range(1, 3)])
    assert (starts.first, starts.second, starts.total) == (3, 3, 6)


def test_numbers_have_any_size():
    huge = 10**5000
    starts = piles.count("flowers", [range(1, huge + 1), range(1, 4)])
    assert (starts.first, starts.total) == (3 * huge // 2, 3 * huge)
    assert starts.to_pandas()["total"][0] == 3 * huge
    assert piles.move("nim", [huge, 255]).moves == [[255, 255]]
    assert piles.move("nim", [huge + 1, huge]).moves == [[huge, huge]]
    assert piles.values("nim", range(huge, huge + 2)).values == [huge, huge + 1]


def test_a_period_is_shown_for_a_range_too_long_to_list():
    values = piles.values("kayles", range(10**18))
    for it in [values, pickle.loads(pickle.dumps(values))]:
        assert "period 12" in repr(it)
        with pytest.raises(LimitError):
            _ = it.values
    assert values != piles.values("kayles", range(10**17))


def test_a_long_text_is_cut_short_only_in_repr():
    values = piles.values("nim", range(50_000))
    assert len(repr(values)) < 21_000 < len(str(values))
    assert values.to_pandas()["value"][49_999] == 49_999


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: piles.count("nim", [range(1, 9, 2)]), BadInputError, "step"),
        (lambda: piles.count("nim", [range(3, 3)]), BadInputError, "empty"),
        (lambda: piles.count("nim", [(1, 3)]), TypeError, "a range"),
        (lambda: piles.count("nim", [range(-1, 3)]), BadInputError, "-1"),
        (lambda: piles.count("nim", [range(2), 2], piles=2), BadInputError, "repeats one range"),
        (lambda: piles.count("nim", (1, 10)), TypeError, "a range"),
        (lambda: piles.move("nim", {3: 2}), TypeError, "a whole number"),
        (lambda: piles.move("nim", [1e18]), TypeError, "a whole number"),
        (lambda: piles.move("nmi", [1]), BadInputError, "nim"),
    ],
)
def test_a_slip_is_named(call, kind, words):
    with pytest.raises(kind, match=words):
        call()
