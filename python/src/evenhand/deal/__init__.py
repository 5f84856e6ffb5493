"""Items to players over rounds with no repeats, and also groups and leagues.

Each function takes a sheet, or `players`, or both. A sheet has a column `name`, and may have
`group`, `never` and rounds. In a round, a filled cell is kept, `-` means away, and an empty cell is
dealt. It can be the path of a CSV, TSV or XLSX file, a DataFrame, a list of rows with the headings
first, a list of dicts, a dict of columns, or an earlier deal.

>>> from evenhand import deal
>>> sheet = [["name", "never", "May"], ["Ann", "Bins", ""], ["Bo", "", ""]]
>>> deal.draw(sheet, items=["Bins", "Cook"]).by_player
{'Ann': ['Cook'], 'Bo': ['Bins']}
"""

from evenhand.deal._deals import Change, Deal, Draw, Groups, League, Repair
from evenhand.deal._findings import Check, Count, Fault
from evenhand.deal._verbs import check, count, draw, draws, groups, league, list, repair

__all__ = [
    "Change",
    "Check",
    "Count",
    "Deal",
    "Draw",
    "Fault",
    "Groups",
    "League",
    "Repair",
    "check",
    "count",
    "draw",
    "draws",
    "groups",
    "league",
    "list",
    "repair",
]
