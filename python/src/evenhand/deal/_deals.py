"""Who gets what in each round."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, cast

from evenhand._result import Result, attribute
from evenhand._tables import Table, paragraphs


class Sheeted(Result):
    """A result that fills in a sheet.

    `to_pandas()` gives that sheet as text, with all its other columns, indexed by the players'
    names. If the deal was `split` into envelopes, showing it gives only its summary.
    """

    @attribute
    def players(self) -> list[str]:
        """Their names."""
        return cast(list[str], self._json["players"])

    @attribute
    def headings(self) -> list[str]:
        """Each round's heading, history included."""
        return cast(list[str], self._names["headings"])

    @attribute
    def by_player(self) -> dict[str, list[str]]:
        """Each player's cells of the sheet, in which "-" is away and "off" a turn off."""
        return dict(zip(self.players, self._load("cells"), strict=True))

    @attribute
    def envelopes(self) -> dict[str, str]:
        """For each player, a text that tells only what they get."""
        return dict(zip(self.players, self._load("envelopes"), strict=True))

    @attribute
    def sheet(self) -> list[list[str]]:
        """The rows of the sheet, the headings first."""
        sheet = self._load("sheet")
        rows = sheet["rows"][sheet["title_rows"] :]
        width = max(map(len, rows))
        return [row + [""] * (width - len(row)) for row in rows]

    @cached_property
    def _names(self) -> Any:
        return self._load("names")

    def _table(self) -> Table:
        # Row numbers as the index would let pandas pair these rows with the wrong ones of a roster.
        headings, *rows = self.sheet
        columns = range(len(headings))
        key = next((it for it in columns if [row[it] for row in rows] == self.players), 0)
        keyed = [[row[key], *row[:key], *row[key + 1 :]] for row in [headings, *rows]]
        return Table(keyed[0], keyed[1:], 1)

    def _identity(self) -> str:
        return super()._identity() + self._reports.render("names")

    def _is_secret(self) -> bool:
        return "secret" in self._reports.forms and bool(self._load("secret"))

    def _shown(self) -> Table:
        rows = [[name, *cells] for name, cells in self.by_player.items()]
        return Table(["", *self.headings], rows)

    def _fragment(self) -> str:
        return self._shown().to_html()


class Seeded(Sheeted):
    """A deal that follows from a seed."""

    @property
    def seed(self) -> int:
        """The seed that gives this again."""
        return int(self._json["seed"])

    def _fragment(self) -> str:
        summary = paragraphs(self._reports.render("summary").splitlines())
        return summary if self._is_secret() else self._tables() + summary

    def _tables(self) -> str:
        return self._shown().to_html()


class Deal(Sheeted):
    """One deal. `to_pandas()` gives its whole sheet, which can be dealt on."""

    @attribute
    def items(self) -> list[str]:
        """What is dealt, or the labels of the groups."""
        return cast(list[str], self._names["items"])

    @attribute
    def rounds(self) -> list[list[str | None]]:
        """At `[r][p]`, what player p gets in round r, or `None` if they get nothing."""
        return cast(list[list[str | None]], self._json["rounds"])


class Draw(Deal, Seeded):
    """A deal that was drawn at random. `to_pandas()` gives its sheet."""

    @property
    def fairness(self) -> Literal["uniform", "mixed"]:
        """Whether the method is proven to favour no valid deal."""
        return "uniform" if self._json["draw"] == "uniform" else "mixed"


class Groups(Deal, Seeded):
    """Groups for each round, whose labels are the deal's items. `to_pandas()` gives the sheet."""

    @attribute
    def by_round(self) -> list[dict[str, list[str]]]:
        """For each round, the members of each group."""

        def of_round(labels: list[str | None]) -> dict[str, list[str]]:
            members: dict[str, list[str]] = {label: [] for label in self.items}
            for player, label in zip(self.players, labels, strict=True):
                if label is not None:
                    members.setdefault(label, []).append(player)
            return {label: names for label, names in members.items() if names}

        return [of_round(labels) for labels in self.rounds]

    @property
    def repeats(self) -> int:
        """The sum over all pairs of their meetings beyond the first."""
        return int(self._json["repeats"])

    @property
    def at_least(self) -> int:
        """No groups have fewer repeats than this."""
        return int(self._json["at_least"])

    @attribute
    def pairs(self) -> dict[tuple[str, str], int]:
        """The meetings of each two who meet again."""
        return {(it["players"][0], it["players"][1]): it["meetings"] for it in self._json["pairs"]}

    def _shown(self) -> Table:
        labels = {label: None for groups in self.by_round for label in groups}
        rows = [
            [heading, *(", ".join(groups.get(label, [])) for label in labels)]
            for heading, groups in zip(self.headings, self.by_round, strict=True)
        ]
        return Table(["", *labels], rows)


class League(Seeded):
    """Fixtures. `to_pandas()` gives the sheet, with a row for each team."""

    @attribute
    def rounds(self) -> list[list[list[str]]]:
        """For each round, each match as `[home, away]`."""
        return cast(list[list[list[str]]], self._json["rounds"])

    @attribute
    def byes(self) -> list[str | None]:
        """For each round, a team that is there and has no match."""
        return cast(list[str | None], self._json["byes"])

    @attribute
    def all_byes(self) -> list[list[str]]:
        """For each round, all such teams."""
        lone = [[] if team is None else [team] for team in self.byes]
        return cast(list[list[str]], self._json.get("all_byes", lone))

    @property
    def breaks(self) -> int:
        """How often a team is at home, or away, twice running."""
        return int(self._json["breaks"])

    @property
    def unplayed(self) -> int:
        """The matches that the rounds have no room for."""
        return int(self._json["unplayed"])


@dataclass(frozen=True)
class Change:
    """A filled cell that a repair has changed.

    Attributes:
        player: Whose it is.
        round: Its heading.
        was, now: What it held and holds, or `None` for a turn off or a bye.
    """

    player: str
    round: str
    was: str | None
    now: str | None


class Repair(Deal, Seeded):
    """A sheet that is valid and whole again. `to_pandas()` gives it."""

    @attribute
    def changes(self) -> list[Change]:
        """Each changed cell of those who stay."""
        return [
            Change(it["player"], it["round"], it["was"], it["now"]) for it in self._json["changes"]
        ]

    @property
    def proven(self) -> bool:
        """Whether no fewer changes will do."""
        return bool(self._json["proven"])

    @attribute
    def tell(self) -> list[str]:
        """Those who join, and those who stay and whose part is not what it was."""
        return cast(list[str], self._json["tell"])

    def _tables(self) -> str:
        rows = [[it.player, it.round, it.was or "none", it.now or "none"] for it in self.changes]
        changes = Table(["Player", "Round", "Was", "Now"], rows).to_html() if rows else ""
        return super()._tables() + changes
