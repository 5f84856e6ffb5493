"""Deals by a maximum flow and rustworkx's edge colouring, and prints the rounds as JSON.

usage: peer_deal.py ITEMS ROUNDS [SHEET]. There are as many players as items. The deal is not random.
"""

import csv
import json
import sys
from typing import Any

import numpy as np
import rustworkx
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import maximum_flow


def pairs_for(sheet: str, names: list[str], rounds: int) -> Any:  # noqa: ANN401
    """Allowed pairs, as many for each player and each item as there are rounds."""
    count, numbers = len(names), {name: number for number, name in enumerate(names)}
    allowed = np.ones((count, count), bool)
    with open(sheet, newline="") as file:
        for player, row in enumerate(csv.DictReader(file)):
            allowed[player, [numbers[name] for name in row["never"].split("; ")]] = False
    source, sink = 2 * count, 2 * count + 1
    (players, items), everyone = np.nonzero(allowed), np.arange(count)
    tails = np.concatenate([players, np.full(count, source), count + everyone], dtype=np.int32)
    heads = np.concatenate([count + items, everyone, np.full(count, sink)], dtype=np.int32)
    room = np.concatenate([np.ones(len(players)), np.full(2 * count, rounds)]).astype(np.int32)
    flow = maximum_flow(csr_matrix((room, (tails, heads)), (sink + 1, sink + 1)), source, sink)
    return np.transpose((flow.flow[:count, count : 2 * count] > 0).nonzero())


def main(count: int, rounds: int, sheets: list[str]) -> None:
    names = [f"Item {number + 1}" for number in range(count)]
    pairs = pairs_for(sheets[0], names, rounds) if sheets else np.argwhere(np.ones((count, count)))
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(range(2 * count))
    graph.add_edges_from_no_data([(player, count + item) for player, item in pairs.tolist()])
    colours = rustworkx.graph_bipartite_edge_color(graph)
    grid = np.empty((rounds, count), int)
    grid[[colours[edge] for edge in range(len(pairs))], pairs[:, 0]] = pairs[:, 1]
    print(json.dumps({"rounds": [[names[item] for item in row] for row in grid.tolist()]}))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
