"""Solves a game with the Storm model checker, and prints each seat's chance as a JSON list.

usage: peer_storm.py ball-gift PLAYERS exact|float
"""

import json
import sys
import tempfile
from typing import Any

import stormpy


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
    properties = stormpy.parse_properties("P=? [F g+r+b=0 & p=0]", program)
    number = stormpy.Rational if mode == "exact" else float
    model = stormpy.build_model[number](program, properties)
    result = stormpy.model_checking(model, properties[0], only_initial_states=True)
    return [str(result.get_value(state)) for state in model.initial_states]


if __name__ == "__main__":
    game, players, mode = sys.argv[1:]
    print(json.dumps({"ball-gift": ball_gift}[game](int(players), mode)))
