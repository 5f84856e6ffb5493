import csv
import io
import itertools
import unicodedata
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import numpy
import pandas
import pytest

from evenhand import BadInputError, ImpossibleError, InputWarning, deal

TEXT = """name,id,never,2027-01-04,2027-01-11
Zoë,7,Bins; Mop,Cook,
Bo,,,,-
Cy,9,,,
"""
ROWS = list(csv.reader(io.StringIO(TEXT)))
RULES = {"items": ["Bins", "Cook", "Mop", "Shop"], "keep": "id", "seed": 5}


def read():
    return pandas.read_csv(io.StringIO(TEXT))


def with_dates(frame):
    return frame.rename(columns={day: pandas.Timestamp(day) for day in ROWS[0][3:]})


FORMS = {
    "rows": lambda: ROWS,
    "a reader": lambda: csv.reader(io.StringIO(TEXT)),
    "a reader with a byte-order mark": lambda: csv.reader(io.StringIO("\ufeff" + TEXT)),
    "decomposed accents": lambda: csv.reader(io.StringIO(unicodedata.normalize("NFD", TEXT))),
    "dicts": lambda: csv.DictReader(io.StringIO(TEXT)),
    "columns": lambda: {heading: cells for heading, *cells in zip(*ROWS, strict=True)},
    "an array": lambda: numpy.array(ROWS),
    "values": lambda: [
        ["name", "id", "never", date(2027, 1, 4), numpy.datetime64("2027-01-11")],
        ["Zoë", 7.0, ["Bins", "Mop"], "Cook"],
        ["Bo", float("nan"), None, None, "-"],
        ["Cy", numpy.int8(9)],
    ],
    "a frame like Polars'": lambda: SimpleNamespace(
        to_dicts=None, columns=ROWS[0], rows=lambda: ROWS[1:]
    ),
    "a frame": read,
    "a frame of nullable types": lambda: read().convert_dtypes(),
    "a frame of categories": lambda: read().astype("category"),
    "a frame with dates": lambda: with_dates(read()),
    "a frame indexed by name": lambda: read().set_index("name"),
    "a frame with its index in a column too": lambda: read().set_index("name", drop=False),
    "a frame with shuffled row numbers": lambda: read().set_axis([8, 2, 5]),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_a_sheet_is_read_as_its_file_is(form):
    Path("rota.csv").write_text(TEXT, encoding="utf-8")
    from_file, found = deal.draw("rota.csv", **RULES), deal.draw(FORMS[form](), **RULES)
    assert (found, found.sheet) == (from_file, from_file.sheet)
    assert found.by_player["Zoë"] == ["Cook", "Shop"]
    assert found.rounds[1][1] is None


def test_rows_may_have_a_title_and_headings_of_their_own():
    found = deal.draw([["Spring"], ["Cadet", "May"], ["Ann"]], name="Cadet", items=["=x"])
    assert found.to_pandas().to_dict("index") == {"Ann": {"May": "=x"}}
    deal.draw(found, name="Cadet", items=["=x"], out="again.csv")
    assert Path("again.csv").read_text().startswith("Spring\n")
    assert deal.league(pandas.DataFrame({"club": ["A", "B"]})).players == ["A", "B"]


def test_a_deal_and_its_frame_can_be_dealt_on():
    first = deal.groups(players=9, size=3, rounds=2, seed=1)
    for sheet in [first, first.to_pandas()]:
        assert deal.check(sheet, size=3)
        later = deal.groups(sheet, size=3, next=True, seed=1)
        assert (later.rounds[:2], later.repeats, len(later.by_round[2])) == (first.rounds, 0, 3)


def test_pandas_never_pairs_a_deal_with_the_wrong_rows():
    roster = pandas.DataFrame({"id": [1, 2, 3], "name": ["Cy", "Ann", "Bo"]}).sort_values("name")
    found = deal.draw(roster, items=3, keep="id")
    dealt = found.to_pandas()["Round 1"]
    assert roster.assign(item=dealt)["item"].isna().all()
    assert roster.join(dealt, on="name")["Round 1"].tolist() == found.rounds[0]


def test_a_heading_that_pandas_may_have_changed_gets_a_warning():
    frame = pandas.read_csv(io.StringIO("Week,Dishes,Dishes,Bins\n1,,,\n"))
    with pytest.warns(InputWarning, match="a second `Dishes`"):
        deal.draw(frame, players=["Ann", "Bo", "Cy"])


def test_names_come_from_any_list_and_keep_their_commas():
    Path("names").write_text('"Lee, Ann"\n5\n')
    for players in [["Lee, Ann", 5], pandas.Series(["Lee, Ann", "5"]), Path("names")]:
        assert deal.draw(players=players, items=2).players == ["Lee, Ann", "5"]
    assert deal.draw(players=set("dcba"), items=4).players == list("abcd")


def test_a_league_and_a_repair_have_their_fields():
    league = deal.league(players=list("ABC"), seed=1)
    assert sorted(sorted(match) for [match] in league.rounds) == [
        ["A", "B"],
        ["A", "C"],
        ["B", "C"],
    ]
    assert league.all_byes == [[team] for team in league.byes]
    repair = deal.repair(
        [["name", "2026"], ["A", "B"], ["B", "C"], ["C", "A"]], each_other=True, leave="B"
    )
    assert (repair.changes, repair.tell) == ([deal.Change("A", "2026", "B", "C")], ["A"])


def test_no_deal_is_an_error_but_a_count_of_zero():
    with pytest.raises(ImpossibleError, match="`sit_out=True`"):
        deal.draw(players=3, items=2)
    none = deal.count(players=3, items=2)
    assert (int(none), bool(none), "too few items" in str(none)) == (0, False, True)


@pytest.mark.parametrize(
    ("written", "number"), [("1230", 1230), ("1.23e4567", 123 * 10**4565)], ids=["short", "long"]
)
def test_an_estimate_is_an_int_however_long(written, number):
    json = f'{{"method": "estimated", "count": "{written}", "low": "999", "high": "{written}"}}'
    found = deal.Count(SimpleNamespace(render=lambda form: json))
    assert (found.method, found.low, found.count, found.high) == ("estimated", 999, number, number)


def test_streams_are_lazy_and_fail_at_once():
    assert len(list(itertools.islice(deal.list(players=20, items=20), 40))) == 40
    assert len({it.seed for it in itertools.islice(deal.draws(players=2, items=2), 40)}) == 40
    assert list(deal.list(players=2, items=2, limit=0)) == []
    with pytest.raises(ImpossibleError):
        deal.list(players=3, items=2)


def test_a_doubt_is_a_warning_at_the_callers_line():
    with pytest.warns(InputWarning, match="Total") as caught:
        deal.draw([["name"], ["Ann"], ["Bo"], ["Total"]], items=3)
    assert caught[0].filename == __file__


def test_envelopes_keep_the_deal_out_of_sight():
    santa = deal.draw(players=["Ann", "Bo", "Cy"], each_other=True, split="post", out="all.xlsx")
    assert Path("post/Ann.txt").read_text() == santa.envelopes["Ann"]
    assert "Ann" not in str(santa) + repr(santa) + santa._repr_html_()
    repair = deal.repair(santa, each_other=True, join="Di, Ed")
    assert repair.players[3:] == ["Di", "Ed"]
    assert "Round 1 " not in str(repair) and "<table" not in repair._repr_html_()
    assert deal.check("all.xlsx", each_other=True).empty == 0


def test_files_are_written_together_or_not_at_all():
    Path("post").mkdir()
    Path("post/Bo.txt").write_text("my diary")
    with pytest.raises(BadInputError, match="not from an earlier draw"):
        deal.draw(players=["Ann", "Bo"], each_other=True, split="post", out="all.csv")
    assert [it.as_posix() for it in Path().rglob("*")] == ["post", "post/Bo.txt"]
    deal.league(players=2, start="2027-01-09", out="all.ics", calendars="own")
    assert "DTSTART;VALUE=DATE:20270109" in Path("all.ics").read_text()
    assert len(list(Path("own").iterdir())) == 2


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: deal.draw(items=2), BadInputError, "no players"),
        (lambda: deal.draw(["Ann", "Bo"], items=2), TypeError, "`players`"),
        (lambda: deal.draw(TEXT), BadInputError, "several lines"),
        (lambda: deal.draw("nowhere.csv"), BadInputError, "no such file"),
        (lambda: deal.draw([]), BadInputError, "the sheet"),
        (lambda: deal.draw(players=read(), items=3), TypeError, "belongs in the sheet"),
        (lambda: deal.repair(ROWS, join={"name": "Ed"}), TypeError, "belongs in the sheet"),
        (lambda: deal.draw(players=3, items=[("Dishes", 2)]), TypeError, "one name"),
        (lambda: deal.draw(players=3, items=pandas.Series({"Dishes": 3})), TypeError, "`.index`"),
        (lambda: deal.draw(players="Ann\nBo", items=2), BadInputError, "several lines"),
        (lambda: deal.draw(ROWS, name=["first", "last"]), TypeError, "one name"),
        (lambda: deal.draw(ROWS, tab="May"), BadInputError, "no tabs"),
        (lambda: deal.draw(players="names.txt", items=1), BadInputError, "no such file"),
        (lambda: deal.draw(players=2, items=2, size=2), TypeError, "no keyword `size`"),
        (lambda: deal.draw(players=2, items=2, name="x"), BadInputError, "`name=` and `tab=`"),
        (lambda: deal.draw({"name": ["A", "B"], "May": [""]}), BadInputError, "differ in length"),
        (lambda: deal.groups(players=4), BadInputError, "`size=`"),
        (lambda: deal.groups(players=4, size=2, groups=2), BadInputError, "do not go together"),
    ],
)
def test_a_slip_is_named(call, kind, words):
    with pytest.raises(kind, match=words):
        call()
