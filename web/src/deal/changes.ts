// How one draw, or one list of players, differs from the one before.

import type { Drawn } from "../engine/types";

/** The old name and the new one, if just one player's has changed. */
export function renaming(before: string[], after: string[]): [string, string] | undefined {
  const changed = [...after.keys()].filter((at) => after[at] !== before[at]);
  const [old = "", now = ""] = [before[changed[0] ?? -1], after[changed[0] ?? -1]];
  // A name that is typed over in one go may be somebody else's.
  const isAlike =
    old[0]?.toLowerCase() === now[0]?.toLowerCase() || old.endsWith(now) || now.endsWith(old);
  return before.length === after.length && changed.length === 1 && isAlike ? [old, now] : undefined;
}

/** Whether they give the same to the same people, one of whom may be spelled otherwise. */
export function areAlike(before: Drawn, after: Drawn): boolean {
  const [old, now] = renaming(before.players, after.players) ?? [];
  const text = ({ history, players, cells }: Drawn): string =>
    JSON.stringify([history, players, cells], (_, value) => (value === old ? now : value));
  return text(before) === text(after);
}

/** Those whose envelope says something else of the rounds that are still to come. */
export function changedFor(before: Drawn, after: Drawn): string[] {
  const old = new Map(before.players.map((name, at) => [name, before.envelopes[at] ?? ""]));
  const toCome = (envelope = ""): string =>
    envelope.slice(Math.max(0, envelope.indexOf(`\n${after.headings[after.history]}: `)));
  return after.players.filter((name, at) => toCome(old.get(name)) !== toCome(after.envelopes[at]));
}
