"""The cell magic, and every example: in the notebooks, the docs and the docstrings."""

import doctest
import importlib
import pkgutil
import re
from fractions import Fraction
from pathlib import Path

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from nbclient import NotebookClient

import evenhand

PYTHON = Path(__file__).parents[1]
COIN = "players 2\nparam n = 2\nturn { if roll(1..n) == 1 { win } }\n"


@pytest.fixture
def shell():
    shell = InteractiveShell.instance()
    shell.run_line_magic("reload_ext", "evenhand")
    yield shell
    InteractiveShell.clear_instance()


def test_the_magic_solves_sweeps_and_keeps_the_rules(shell):
    odds = shell.run_cell_magic("game", "--rules coin n=3 --length", COIN)
    assert (odds.seats[0].exact, odds.length.median) == (Fraction(3, 5), 2)
    sweep = shell.run_cell_magic("game", "n=2..4 --simulate 1e2 --seed 1", COIN)
    assert sweep == evenhand.sweep(evenhand.Rules(COIN), {"n": [2, 3, 4]}, simulate=100, seed=1)
    assert evenhand.odds(shell.user_ns["coin"]).seats[0].exact == Fraction(2, 3)


@pytest.mark.parametrize(
    "line", ["--nonsense", "--rules 1x", "--simulate many", "'", "n", "--exact --decimal"]
)
def test_the_magic_names_a_slip(line, shell):
    with pytest.raises(evenhand.BadInputError):
        shell.run_cell_magic("game", line, COIN)


def run(notebook):
    NotebookClient(notebook, timeout=600, kernel_name="python3").execute()
    return [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]


def test_a_kernel_shows_an_error_by_the_cells_lines_and_clears_its_progress():
    executor = """
import evenhand, time
from concurrent.futures import ThreadPoolExecutor
pool = ThreadPoolExecutor(1)
pool.submit(time.sleep, 2)
evenhand.odds("craps", executor=pool).seats[0].exact
"""
    cells = [
        nbformat.v4.new_code_cell(it)
        for it in [executor, "%%game\nplayers 2\nturn { wn }", "1\nevenhand.odds('pog')"]
    ]
    cells[1].metadata.tags = cells[2].metadata.tags = ["raises-exception"]
    [progress, result], [error], [slip] = run(nbformat.v4.new_notebook(cells=cells))
    assert (progress.data["text/html"], result.data["text/plain"]) == ("", "Fraction(244, 495)")
    assert (error.traceback[0][:14], error.traceback[1]) == ("BadInputError:", " --> <rules>:3:8")
    assert slip.traceback[0] == "line 2: evenhand.odds('pog')"


@pytest.mark.parametrize("name", ["dice-game", "bluffing-game", "class-groups"])
def test_each_example_notebook_runs_cleanly(name):
    cells = run(nbformat.read(PYTHON / "notebooks" / f"{name}.ipynb", as_version=4))
    outputs = [output for cell in cells for output in cell]
    assert not [it.text for it in outputs if it.get("name") == "stderr"]
    assert any('class="evenhand' in it.get("data", {}).get("text/html", "") for it in outputs)


@pytest.mark.parametrize("page", ["README.md", "../README.md", "../docs/python.md"])
def test_the_docs_show_what_python_prints(page):
    blocks = re.findall(r"```pycon\n(.*?)```", (PYTHON / page).read_text("utf-8"), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
    assert (failed, attempted > 0) == (0, True)


def test_the_docstrings_do_too():
    names = ["evenhand", *(it.name for it in pkgutil.walk_packages(evenhand.__path__, "evenhand."))]
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(it.failed for it in results) == 0
    assert sum(it.attempted for it in results) > 25
