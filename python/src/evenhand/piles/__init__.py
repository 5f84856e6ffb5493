"""Take-away games: two players take from piles in turn, and whoever cannot move loses.

A rule is one of these strings:

    "flowers", "nim"        take one; take any amount
    "take:1,3,4"            take one of these amounts, which may be ranges such as 1..3
    "take:squares"          the same with take:primes and take:fibonacci
    "take:1..pile/K"        take at most a Kth of the pile, rounded down
    "take:1..sqrt(pile)"    take at most its square root, rounded down
    "take-if:CONDITION"     take an amount that fits, as in "take-if:pile % take == 0"
    "0.77", "4.3"           an octal code; "kayles" is 0.77, "dawsons-kayles" 0.07, "officers" 0.6
    "grundy"                split a pile into two of different sizes
    "wythoff"               take any amount from one of two piles, or the same from both
    "fibonacci-nim"         take at most twice the last move from one pile, and at first not all

Sizes and counts are ints of any size. A range is Python's own, so `range(1, 4)` is 1, 2 and 3.
"""

from evenhand.piles._results import Period, Starts, Values, Verdict
from evenhand.piles._verbs import count, move, period, values

__all__ = ["Period", "Starts", "Values", "Verdict", "count", "move", "period", "values"]
