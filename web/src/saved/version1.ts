// The fields of version 1, as today's. Its links and its drafts have the same ones.

import type { Fields } from "./fields";

/** The last field that each tab always wrote. */
const LAST_FIELDS: Record<string, string> = { odds: "seed", deal: "drawn", piles: "unordered" };

/** It has no check, and one that is written by hand may leave fields out. */
export function mayBeCutShort(tab: string, fields: Fields): boolean {
  return Object.keys(fields).length > 0 && !((LAST_FIELDS[tab] ?? "") in fields);
}

export function fromVersion1(tab: string, fields: Fields): Fields {
  if (tab === "odds" && fields.method === "simulate") {
    // Its simulations chose at random, whatever `play` said.
    return { ...fields, play: "random" };
  }
  if (tab !== "deal") {
    return fields;
  }
  const { eachOther, keep = "", ...rest } = fields;
  const kept = String(keep)
    .split(",")
    .map((heading) => heading.trim());
  const columns = kept.filter(Boolean).map((heading) => [heading, "keep"]);
  return {
    ...rest,
    job: eachOther === "true" ? "santa" : "rota",
    columns: JSON.stringify(columns),
    // A deal that it drew kept the filled cells, and so did one with its history given.
    filled: fields.drawn || fields.from ? "fixed" : "unasked",
  };
}
