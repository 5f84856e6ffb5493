"""Solves a game with the Storm model checker, and prints each seat's chance as a JSON list.

usage: peer_storm.py ball-gift|left-center-right|chutes-and-ladders PLAYERS exact|float
"""

import json
import sys
import tempfile
from collections import Counter
from itertools import product
from typing import Any

import stormpy

from peer_loop import SLIDES


def parse(text: str) -> Any:  # noqa: ANN401
    with tempfile.NamedTemporaryFile("w", suffix=".prism") as file:
        file.write(text)
        file.flush()
        return stormpy.parse_prism_program(file.name)


def ball_gift(players: int, mode: str) -> list[str]:
    """The model is reduced by hand: it follows one seat's offset from the holder.

    Each seat is an initial state, so one solve gives them all, in an order of Storm's own.
    """
    each = players // 2
    program = parse(f"""dtmc
formula left = {players - each}+b;
formula sheets = g+r+b;
module m
 g:[0..{each}]; r:[0..{each}]; b:[0..{each}]; p:[-1..{players - 1}];
 [] sheets>0 & p>=0 -> g/sheets:(g'=max(0,g-1))&(p'=mod(p+left-1,left))
   + r/sheets:(r'=max(0,r-1))&(p'=left-1-p) + b/sheets:(b'=max(0,b-1))&(p'=p-1);
 [] sheets=0 | p<0 -> true;
endmodule
init g={each} & r={each} & b={each} & p>=0 endinit
""")
    return solve(program, ["P=? [F g+r+b=0 & p=0]"], mode)


def left_center_right(players: int, mode: str) -> list[str]:
    seats = range(players)
    holders = "+".join(f"(c{seat}>0?1:0)" for seat in seats)
    lines = ["dtmc", f"formula over = {holders}<=1;", "module m", f"t:[0..{players - 1}];"]
    lines += [f"c{seat}:[0..{3 * players}] init 3;" for seat in seats]
    for seat, dice in product(seats, range(4)):
        after, before = (seat + 1) % players, (seat - 1) % players
        rolls = Counter(tuple(map(roll.count, "LCR")) for roll in product("LCR...", repeat=dice))
        moves = " + ".join(
            f"{ways}/{6**dice}:(c{seat}'=c{seat}-{left + center + right})&(t'={after})"
            f"&(c{after}'=c{after}+{left})&(c{before}'=c{before}+{right})"
            for (left, center, right), ways in rolls.items()
        )
        lines.append(f"[] !over & t={seat} & min(3,c{seat})={dice} -> {moves};")
    lines += ["[] over -> true;", "endmodule", 'label "over" = over;']
    return solve(parse("\n".join(lines)), [f'P=? [F "over" & c{seat}>0]' for seat in seats], mode)


def chutes_and_ladders(players: int, mode: str) -> list[str]:
    """Storm is asked for the mean length too, as evenhand gives it."""
    seats = range(players)
    over = "|".join(f"p{seat}=100" for seat in seats)
    lines = ["dtmc", f"formula over = {over};", "module m", f"t:[0..{players - 1}];"]
    lines += [f"p{seat}:[0..100];" for seat in seats]
    for seat, square in product(seats, range(100)):
        spun = range(square + 1, square + 7)
        ends = [SLIDES.get(to, to) if to <= 100 else square for to in spun]
        moves = " + ".join(f"1/6:(p{seat}'={end})&(t'={(seat + 1) % players})" for end in ends)
        lines.append(f"[] t={seat} & p{seat}={square} & !over -> {moves};")
    lines += ["[] over -> true;", "endmodule", 'label "over" = over;']
    lines.append('rewards "turns" true:1; endrewards')
    queries = [*(f"P=? [F p{seat}=100]" for seat in seats), 'R=? [F "over"]']
    return solve(parse("\n".join(lines)), queries, mode)[:players]


def solve(program: Any, queries: list[str], mode: str) -> list[str]:  # noqa: ANN401
    properties = stormpy.parse_properties(";".join(queries), program)
    model = stormpy.build_model[stormpy.Rational if mode == "exact" else float](program, properties)
    results = [stormpy.model_checking(model, each, only_initial_states=True) for each in properties]
    return [str(result.get_value(state)) for result in results for state in model.initial_states]


GAMES = {
    "ball-gift": ball_gift,
    "left-center-right": left_center_right,
    "chutes-and-ladders": chutes_and_ladders,
}

if __name__ == "__main__":
    game, players, mode = sys.argv[1:]
    print(json.dumps(GAMES[game](int(players), mode)))
