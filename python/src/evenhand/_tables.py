"""Tables and text, for pandas and for a notebook."""

import functools
from collections.abc import Iterable, Sequence
from html import escape
from importlib import resources
from typing import TYPE_CHECKING, Any, NamedTuple

from evenhand import _native

if TYPE_CHECKING:
    import pandas

# A notebook shows no more of a table than this.
MOST_ROWS = 60
MOST_COLUMNS = 30


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    # How many columns at the start tell the rows apart.
    keys: int = 0

    def to_pandas(self) -> "pandas.DataFrame":
        try:
            import pandas
        except ImportError as error:
            raise ImportError("`to_pandas` needs pandas: run `pip install pandas`") from error

        def column(place: int) -> "pandas.Series[Any]":
            cells = [row[place] for row in self.rows]
            # Left to itself, pandas makes floats of whole numbers that are huge or have gaps.
            wholes = [cell for cell in cells if type(cell) is int]
            if any(cell.bit_length() > 63 for cell in wholes):
                return pandas.Series(cells, dtype=object)
            has_gaps = wholes and None in cells and len(wholes) + cells.count(None) == len(cells)
            return pandas.Series(cells, dtype="Int64" if has_gaps else None)

        frame = pandas.DataFrame({place: column(place) for place in range(len(self.headings))})
        if self.keys:
            frame = frame.set_index(list(range(self.keys)))
            frame.index.names = [heading or None for heading in self.headings[: self.keys]]
        return frame.set_axis(list(self.headings[self.keys :]), axis="columns")

    def to_html(self) -> str:
        def line(tag: str, cells: Sequence[object]) -> str:
            shown = [*cells[:MOST_COLUMNS], *["…"] * (len(cells) > MOST_COLUMNS)]
            texts = (escape("" if cell is None else str(cell)) for cell in shown)
            return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in texts) + "</tr>"

        lines = [line("th", self.headings), *(line("td", row) for row in self.rows[:MOST_ROWS])]
        more = "<p>This is only the start of the table. <code>to_pandas()</code> has it all.</p>"
        table = f'<div class="table words"><table>{"".join(lines)}</table></div>'
        return table + more * (len(self.rows) > MOST_ROWS or len(self.headings) > MOST_COLUMNS)


def preformatted(text: str) -> str:
    return f"<pre>{escape(text.rstrip())}</pre>"


def paragraphs(lines: Iterable[str]) -> str:
    return f'<p class="method">{"<br>".join(map(escape, lines))}</p>'


@functools.cache
def style() -> str:
    own = resources.files("evenhand").joinpath("notebook.css").read_text(encoding="utf-8")
    return f"<style>.evenhand {{\n{_native.REPORT_STYLE}{own}}}</style>"


def in_notebook(fragment: str) -> str:
    """Its styles reach nothing outside it, and a name with `$` in it is not set as a formula."""
    return f'<div class="evenhand tex2jax_ignore mathjax_ignore">{style()}{fragment}</div>'
