"""Styles of play against one another."""

from typing import cast

from evenhand._games.figures import Figure, Method, figure, figures
from evenhand._games.result import ChartedResult, GameResult
from evenhand._result import attribute
from evenhand._tables import Table


class Comparison(GameResult, ChartedResult):
    """How each style does among each.

    `to_pandas()` has the values of `results`: a row for each style, and a column for each style
    that it plays among.
    """

    @attribute
    def styles(self) -> list[str]:
        """The styles, as they are typed."""
        return cast(list[str], self._json["styles"])

    @attribute
    def goal(self) -> dict[str, str] | None:
        """In a game for points, their `tally`, and their `order`: "highest" or "lowest"."""
        return cast(dict[str, str] | None, self._json.get("goal"))

    @attribute
    def results(self) -> list[list[Figure]]:
        """At `[i][j]`, the wins or points of style i among style j, averaged over the seats."""
        return [figures(row) for row in self._json["results"]]

    @attribute
    def methods(self) -> list[list[Method]]:
        """How each of the results was found."""
        return cast(list[list[Method]], self._json["methods"])

    @attribute
    def games(self) -> list[list[int]]:
        """How many games were simulated for each of the results."""
        return cast(list[list[int]], self._json["games"])

    @attribute
    def best_style(self) -> str:
        """The style with the best mean result. In a sample that may be luck."""
        return self.styles[int(self._json["best_style"])]

    @attribute
    def unbeaten(self) -> str | None:
        """The style that is shown to beat every other, if one is."""
        return None if (place := self._json["unbeaten"]) is None else self.styles[int(place)]

    @property
    def skill(self) -> Figure:
        """What one player among the worst style gains by playing the best."""
        return figure(self._json["skill"])

    @property
    def seat_edge(self) -> Figure:
        """What the best seat gains over the mean when all play the best style."""
        return figure(self._json["seat_edge"])

    def _table(self) -> Table:
        rows = zip(self.styles, self.results, strict=True)
        values = [[style, *(it.value for it in row)] for style, row in rows]
        return Table(["style", *(f"among {style}" for style in self.styles)], values, 1)
