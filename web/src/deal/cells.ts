// What each cell of the table holds, from the sheet, the edits and the last draw.

import type { Drawn, Table } from "../engine/types";
import type { Edit } from "./fields";

export const AWAY = "-";

export interface Sources {
  table: Table;
  edits: Edit[];
  drawn: Drawn | undefined;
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

export function cellsOf({ table, edits, drawn }: Sources): (player: number, round: number) => Cell {
  const edited = new Map(edits.map(([name, round, text]) => [`${round} ${name}`, text]));
  const dealtRows = new Map(drawn?.players.map((name, at) => [name, drawn.cells[at]]));
  return (player, round) => {
    const [name = "", own = ""] = [table.players[player], table.given[player]?.[round]];
    const [fixed, dealt] = [
      edited.get(`${round} ${name}`) ?? own,
      dealtRows.get(name)?.[round] ?? "",
    ];
    const isCleared = fixed === "" && own !== "";
    return { own, fixed, dealt, standing: fixed || (dealt === AWAY || isCleared ? "" : dealt) };
  };
}

/** The edits that give each cell the text that `wanted` says, in any rounds that the draw has added too. */
export function editsFor(sources: Sources, wanted: (cell: Cell, round: number) => string): Edit[] {
  const [cellAt, { players, headings }] = [cellsOf(sources), sources.table];
  const rounds = [...Array(Math.max(headings.length, sources.drawn?.headings.length ?? 0)).keys()];
  return players.flatMap((name, player) =>
    rounds.flatMap((round): Edit[] => {
      const cell = cellAt(player, round);
      return wanted(cell, round) === cell.own ? [] : [[name, round, wanted(cell, round)]];
    }),
  );
}

/** The old name and the new one, if just one player's has changed. */
export function renaming(before: string[], after: string[]): [string, string] | undefined {
  const changed = [...after.keys()].filter((at) => after[at] !== before[at]);
  const [old = "", now = ""] = [before[changed[0] ?? -1], after[changed[0] ?? -1]];
  // A name that is typed over in one go may be somebody else's.
  const isAlike =
    old[0]?.toLowerCase() === now[0]?.toLowerCase() || old.endsWith(now) || now.endsWith(old);
  return before.length === after.length && changed.length === 1 && isAlike ? [old, now] : undefined;
}
