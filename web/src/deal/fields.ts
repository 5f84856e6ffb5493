// The deal tab's fields, and which of them each job uses.

import type { ColumnRole, DealForm, DealJob } from "../engine/types";
import { type Fields, parsed } from "../saved/fields";

/** A cell that was changed in the table: the player, the round from 0, and the new text. */
export type Edit = DealForm["edits"][number];

export const ROLES: Record<ColumnRole, string> = {
  name: "Names",
  never: "Never",
  group: "Household or group",
  together: "Stay together",
  wishes: "Wish list",
  round: "A round",
  keep: "No part of the deal",
};

/** What belongs to one sheet, and not to the rules that it is dealt by. */
export const NO_SHEET: Fields = {
  playing: "",
  leaving: "[]",
  columns: "[]",
  edits: "[]",
  filled: "unasked",
  from: "",
};

type Test = (fields: Fields) => boolean;

const forJobs =
  (...jobs: DealJob[]): Test =>
  ({ job }) =>
    jobs.includes(job as DealJob);
const withTurnsOff: Test = (fields) => fields.job === "rota" && isTicked(fields.sitOut);
const canHaveMost: Test = ({ job, filled }) => job === "groups" && filled !== "mended";

/** A field that is not listed is always in use. */
const IN_USE: Record<string, Test> = {
  items: forJobs("rota"),
  labels: forJobs("groups"),
  split: forJobs("groups"),
  size: forJobs("groups"),
  mostRounds: canHaveMost,
  rounds: (fields) => !(canHaveMost(fields) && isTicked(fields.mostRounds)),
  noMutual: forJobs("santa"),
  oneLoop: forJobs("santa"),
  repeat: forJobs("santa", "rota"),
  sitOut: forJobs("rota"),
  proRata: withTurnsOff,
  gap: withTurnsOff,
  even: forJobs("rota"),
  balanced: forJobs("rota"),
  mix: forJobs("rota"),
  twice: forJobs("league"),
  from: ({ filled }) => filled !== "history",
};

export const isTicked = (value: unknown): boolean => String(value) === "true";

export const isInUse = (name: string, fields: Fields): boolean => IN_USE[name]?.(fields) ?? true;

/** A link can hold anything, so whatever has not the right shape is left out. */
function listIn<Item>(json: unknown, fits: (item: unknown) => boolean): Item[] {
  const list = parsed(json);
  return Array.isArray(list) ? list.filter(fits) : [];
}

const hasTypes = (item: unknown, types: string): item is unknown[] =>
  Array.isArray(item) && item.map((part) => typeof part).join() === types;

export function editsIn({ edits }: Fields): Edit[] {
  const isRound = (round: unknown): boolean => round === Number(round) >>> 0;
  return listIn(edits, (item) => hasTypes(item, "string,number,string") && isRound(item[1]));
}

export function columnsIn({ columns }: Fields): DealForm["columns"] {
  const isRole = (role: unknown): boolean => Object.hasOwn(ROLES, String(role));
  return listIn(columns, (item) => hasTypes(item, "string,string") && isRole(item[1]));
}

export const namesIn = (json: unknown): string[] =>
  listIn(json, (item) => typeof item === "string");

/** `fields` must be all of the form's. Those that the job has no use for are emptied. */
export function formOf(fields: Fields): DealForm {
  const used = Object.entries(fields).map(([name, value]) => {
    const isKept = isInUse(name, fields) || name === "split";
    return [name, isKept ? value : typeof value === "string" && ""];
  });
  const lists = {
    edits: editsIn(fields),
    columns: columnsIn(fields),
    leaving: namesIn(fields.leaving),
  };
  return { ...Object.fromEntries(used), ...lists };
}

/** Whether the same seed would give both the same deal. */
export function askTheSame(one: Fields, other: Fields): boolean {
  const question = (fields: Fields): string => JSON.stringify({ ...formOf(fields), secret: false });
  return question(one) === question(other);
}
