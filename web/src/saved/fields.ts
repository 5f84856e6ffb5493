// What a document or a link holds.

export const TOOLS = ["odds", "deal", "piles"] as const;
export type ToolName = (typeof TOOLS)[number];

export const toolNamed = (text: unknown): ToolName | undefined =>
  TOOLS.find((name) => name === text);

/** A tool's fields by name. */
export type Fields = Record<string, string | boolean>;

export function areSame(one: Fields, other: Fields): boolean {
  const names = Object.keys({ ...one, ...other });
  return names.every((name) => String(one[name] ?? "") === String(other[name] ?? ""));
}

/** What is stored or linked can be anything, so it is checked by whoever takes it. */
export function parsed(json: unknown): unknown {
  try {
    return JSON.parse(String(json));
  } catch {
    return undefined;
  }
}

export function isFields(value: unknown): value is Fields {
  const isField = (field: unknown): boolean => ["string", "boolean"].includes(typeof field);
  return typeof value === "object" && value !== null && Object.values(value).every(isField);
}

/** An edit of at least so many characters can be a replacement. */
const LEAST_REPLACED = 4;

/**
 * Whether one edit has put another text in the place of the first, as selecting all and pasting does.
 * A newer version of the same text is none, since most of its lines are still there.
 */
export function replaces(before: string, after: string): boolean {
  let [start, end] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (start < shorter && before[start] === after[start]) {
    start++;
  }
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) {
    end++;
  }
  const removed = before.length - start - end;
  if (removed < LEAST_REPLACED || 2 * removed <= before.length) {
    return false;
  }
  const kept = new Set(after.split("\n").map((line) => line.trim()));
  const lost = before.split("\n").filter((line) => !kept.has(line.trim()));
  return 2 * lost.join("\n").length > before.length;
}
