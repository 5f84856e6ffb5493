// What the page and its worker say to each other. web/engine has the same shapes.

export interface Fault {
  kind: "input" | "impossible" | "limit" | "memory" | "crash";
  message: string;
  notes: string[];
  hint: string | null;
  /** In characters, from 1. */
  place: { line: number; column: number; length: number } | null;
}

export interface Catalogue {
  games: { name: string; title: string; rules: string }[];
  keywords: string[];
  builtIns: string[];
}

export interface Setting {
  rules: string;
  /** Each as `name=value`. */
  params: string[];
  random: boolean;
}

export interface Outline {
  params: { name: string; usual: string | null }[];
  hasChoices: boolean;
}

export interface Solved {
  /** The engine has escaped all text in it. */
  html: string;
  /** What the command gives with `--format json`. */
  data: string;
}

/** A form's fields by name. */
export type Fields = Record<string, string | boolean>;

export type Edit = [player: string, round: number, text: string];

export interface Drawn {
  cells: string[][];
  summary: string;
  warnings: string[];
  csv: string;
  envelopes: string[];
}

/** It has either `drawn` or `fault`. */
export interface DealTable {
  headings: string[];
  players: string[];
  given: string[][];
  drawn?: Drawn;
  fault?: Fault;
}

/** Each job's input and answer. */
export interface Jobs {
  catalogue: [object, Catalogue];
  inspect: [Setting, Outline];
  odds: [{ setting: Setting; games: string; seed: string }, Solved];
  sample: [{ setting: Setting; seed: string }, string[]];
  deal: [{ edits: Edit[] }, DealTable];
  count: [Fields, string];
  values: [Fields, string];
  period: [Fields, string];
  moves: [Fields, string];
  rules: [{ file: File }, string];
  open: [{ file: File }, { text: string; notes: string[] }];
  workbook: [{ csv: string }, Uint8Array<ArrayBuffer>];
}

export type Request = { [Job in keyof Jobs]: { job: Job } & Jobs[Job][0] }[keyof Jobs];

/** `rest` has the deals and the piles. */
export type EngineName = "odds" | "rest";

export interface Order {
  name: EngineName;
  request: Request;
  engine: WebAssembly.Module;
}

export type Reply =
  | { progress: string }
  | { interim: unknown }
  | (({ answer: unknown } | { fault: Fault }) & { isSpent: boolean });

export function crash(message: string, hint: string): Fault {
  return { kind: "crash", message, notes: [], hint, place: null };
}
