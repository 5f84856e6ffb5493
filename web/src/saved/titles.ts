// What a document is called until the user names it.

import type { Fields, ToolName } from "./fields";
import type { SavedDocument } from "./store";

const JOBS: Record<string, string> = { santa: "Secret Santa", groups: "Groups", league: "League" };
const [NAMES_SHOWN, LONGEST] = [3, 48];

export const jobTitle = (job: unknown): string => JOBS[String(job)] ?? "Rota";

export const gameTitle = (rules: unknown): string =>
  /^\s*game\s+["“]([^"”\n]+)/m.exec(String(rules))?.[1] ?? "Untitled";

/** Only the first cell of each line, since the others may be a secret draw. */
function firstNames(players: string): string {
  const lines = players.trim().split("\n", NAMES_SHOWN + 2);
  const cells = lines.map((line) => line.split(/[,;\t]/));
  const hasHeadings = cells.length > 1 && (Number(cells[0]?.length) > 1 || lines[0] === "name");
  const names =
    cells.length > 1 ? cells.slice(Number(hasHeadings)).map(([it]) => it) : cells.flat();
  const shown = names.slice(0, NAMES_SHOWN).map((name) => name?.replaceAll('"', "").trim());
  return shown.join(", ") + (names.length > NAMES_SHOWN ? "…" : "");
}

export function titleOf(tool: ToolName, fields: Fields): string {
  const [what, detail] = {
    odds: () => [gameTitle(fields.rules)],
    deal: () => [jobTitle(fields.job), firstNames(String(fields.players ?? ""))],
    piles: () => [String(fields.rule || "No rule"), String(fields.position || fields.ranges || "")],
  }[tool]();
  const title = [...[what, detail].filter(Boolean).join(": ")];
  return title.length > LONGEST ? `${title.slice(0, LONGEST).join("")}…` : title.join("");
}

/** By id. Of those that would be alike, the later ones are numbered. */
export function labelsOf(documents: SavedDocument[]): Map<string, string> {
  const counts = new Map<string, number>();
  const label = ({ id, name, tool, fields }: SavedDocument): [string, string] => {
    const title = name || titleOf(tool, fields);
    const count = (counts.get(title) ?? 0) + 1;
    counts.set(title, count);
    return [id, count > 1 ? `${title} (${count})` : title];
  };
  return new Map(documents.toSorted((a, b) => a.created - b.created).map(label));
}
