"""One game, turn by turn."""

from dataclasses import dataclass
from typing import Any, cast

from evenhand._games.result import GameResult
from evenhand._result import attribute, integer
from evenhand._tables import Table


@dataclass(frozen=True)
class Turn:
    """One turn.

    Attributes:
        turn: Its number. Turn 0 is `setup`, if that does anything.
        seat: Whose it is.
        events: What happened, each as in the command's JSON: `{"event": "roll", "value": "4"}`.
        changes: The variables that it left changed, each with a `seat`, a `name` and a `value`.
    """

    turn: int
    seat: int
    events: list[dict[str, Any]]
    changes: list[dict[str, Any]]


class Story(GameResult):
    """One game. `to_pandas()` has a row for each event, and `mover` is whose turn it is."""

    @attribute
    def turns(self) -> list[Turn]:
        """Each turn in order."""

        def event(json: Any) -> dict[str, Any]:
            return json | {"amount": integer(json["amount"])} if "amount" in json else dict(json)

        return [
            Turn(it["turn"], it["seat"], [event(json) for json in it["events"]], it["changes"])
            for it in self._json["turns"]
        ]

    @property
    def finished(self) -> bool:
        """False if the script ended before the game did."""
        return bool(self._json["finished"])

    @attribute
    def winners(self) -> list[int]:
        """Every seat of the winning sides."""
        return cast(list[int], self._json["winners"])

    @property
    def ending(self) -> str | None:
        """The label of the `end` that was reached, if it has one."""
        return cast(str | None, self._json["ending"])

    @property
    def script(self) -> str | None:
        """The entries that replay the game, unless it is told as one seat saw it."""
        return cast(str | None, self._json["script"])

    @property
    def seen_by(self) -> int | None:
        """The seat whose view it is, if `as_seat` gave one."""
        return cast(int | None, self._json.get("seen_by"))

    def _table(self) -> Table:
        events = [(turn, event) for turn in self.turns for event in turn.events]
        fields = list({"event": None} | {field: None for _, event in events for field in event})
        rows = [[turn.turn, turn.seat, *map(event.get, fields)] for turn, event in events]
        return Table(["turn", "mover", *fields], rows)
