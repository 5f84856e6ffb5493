// What each cell of the table holds, from the sheet, the edits and the last draw.

import type { Drawn, Table } from "../engine/types";
import type { Edit } from "./fields";

export const AWAY = "-";
const NO_ITEMS = ["", AWAY, "off"];

export interface Sources {
  table: Table;
  edits: Edit[];
  drawn: Drawn | undefined;
  /** The edits that it was drawn with. */
  drawnEdits: Edit[];
}

export interface Cell {
  /** The sheet's own text. */
  own: string;
  /** What the next draw is to keep. */
  fixed: string;
  /** That, or else what the last draw dealt. An absence lasts only while it is fixed. */
  standing: string;
  dealt: string;
}

export function cellsOf({
  table,
  edits,
  drawn,
  drawnEdits,
}: Sources): (player: number, round: number) => Cell {
  const byCell = (all: Edit[]): Map<string, string> =>
    new Map(all.map(([name, round, text]) => [`${round} ${name}`, text]));
  const [edited, editedThen] = [byCell(edits), byCell(drawnEdits)];
  const dealtRows = new Map(drawn?.players.map((name, at) => [name, drawn.cells[at]]));
  return (player, round) => {
    const [name = "", own = ""] = [table.players[player], table.given[player]?.[round]];
    const [fixed, dealt] = [
      edited.get(`${round} ${name}`) ?? own,
      dealtRows.get(name)?.[round] ?? "",
    ];
    const isCleared = fixed === "" && own !== "" && editedThen.get(`${round} ${name}`) !== "";
    return { own, fixed, dealt, standing: fixed || (dealt === AWAY || isCleared ? "" : dealt) };
  };
}

/** The edits that give each cell the text that `wanted` says. */
export function editsFor(sources: Sources, wanted: (cell: Cell, round: number) => string): Edit[] {
  const [cellAt, { players, headings }] = [cellsOf(sources), sources.table];
  return players.flatMap((name, player) =>
    headings.flatMap((_, round): Edit[] => {
      const cell = cellAt(player, round);
      const text = wanted(cell, round);
      return text === cell.own ? [] : [[name, round, text]];
    }),
  );
}

/** The items that the cells name, each with as many places as any round has used. */
export function itemsOf({ cells, headings, history }: Drawn): string {
  const places = new Map<string, number>();
  for (const round of [...headings.keys()].slice(history)) {
    const counts = new Map<string, number>();
    for (const item of cells
      .map((row) => row[round] ?? "")
      .filter((it) => !NO_ITEMS.includes(it))) {
      counts.set(item, (counts.get(item) ?? 0) + 1);
      places.set(item, Math.max(places.get(item) ?? 0, counts.get(item) ?? 0));
    }
  }
  const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;
  const line = ([item, count]: [string, number]): string => (count > 1 ? `${item}*${count}` : item);
  return [...places]
    .map(line)
    .map((it) => (/[",;\t]/.test(it) ? quoted(it) : it))
    .join("\n");
}
