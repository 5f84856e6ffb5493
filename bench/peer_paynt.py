"""Solves Pig with PAYNT's solver for games, and prints each seat's chance as a JSON list.

usage: peer_paynt.py GOAL
"""

import json
import sys

import payntbind
import stormpy

from peer_storm import parse


def model_of_pig(goal: int) -> str:
    lines = ["smg", "player one [roll0],[hold0],[end] endplayer"]
    lines += ["player two [roll1],[hold1] endplayer", "module m"]
    lines.append(f"s0:[0..{goal}]; s1:[0..{goal}]; k:[0..{goal}]; t:[0..1]; w:[0..2];")
    for seat in (0, 1):
        wins = {pips: f"s{seat}+k+{pips}>={goal}" for pips in range(2, 7)}
        faces = " + ".join(
            f"1/6:(k'={won}?0:k+{pips})&(w'={won}?{seat + 1}:0)" for pips, won in wins.items()
        )
        passes = f"(k'=0)&(t'={1 - seat})"
        lines.append(f"[roll{seat}] w=0 & t={seat} -> 1/6:{passes} + {faces};")
        lines.append(f"[hold{seat}] w=0 & t={seat} & k>0 -> (s{seat}'=s{seat}+k)&{passes};")
    return "\n".join([*lines, "[end] w>0 -> true;", "endmodule"])


if __name__ == "__main__":
    program = parse(model_of_pig(int(sys.argv[1])))
    [query] = stormpy.parse_properties("<<one>> Pmax=? [F w=1]", program)
    model = stormpy.build_model(program, [query])
    result = payntbind.synthesis.model_check_smg(
        model,
        query.get_raw_formula(),
        only_initial_states=False,
        set_produce_schedulers=False,
        env=stormpy.Environment(),
    )
    first = result.get_value(model.initial_states[0])
    print(json.dumps([first, 1 - first]))
