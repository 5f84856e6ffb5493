// What the page and its workers say to each other, around the engine's own requests and answers.

import type * as Engine from "./types";

/** The engine's fault, or a `crash` of the engine itself. */
export type Fault = Omit<Engine.Fault, "kind"> & { kind: Engine.FaultKind | "crash" };

type Bytes = Uint8Array<ArrayBuffer>;

/** The engine's own requests, and those that have bytes in or out. */
export type Request =
  | Engine.Request
  | { job: "share"; input: { question: Engine.Question; part: number; parts: number } }
  | { job: "gather"; input: { question: Engine.Question; shares: Bytes[] } }
  | { job: "rules"; input: File }
  | { job: "open"; input: { file: File; isLeague: boolean; tab?: string; encoding?: string } }
  | { job: "workbook"; input: { csv: string; nameColumn?: string } };

export interface Answers {
  catalogue: Engine.Catalogue;
  inspect: Engine.Outline;
  odds: Engine.Solved;
  share: Bytes;
  gather: Engine.Solved;
  suggest: Engine.Simulation | null;
  strategy: string;
  strategyCsv: string;
  sample: Engine.Told;
  play: Engine.Told;
  preview: Engine.Preview;
  rewrite: string;
  deal: Engine.Drawn;
  calendars: Engine.CalendarFiles;
  checkDeal: string;
  countDeals: Engine.Counted;
  listDeals: string;
  rule: null;
  count: string;
  values: string;
  period: string;
  moves: string;
  rules: string;
  open: Engine.Opened;
  workbook: Bytes;
}

export type Job = Request["job"];
export type Input<Name extends Job> = Extract<Request, { job: Name }>["input"];

/** `opening` solves as `odds` does, but is built to be small. `rest` has the deals and the piles. */
export type EngineName = "opening" | "odds" | "rest";

export interface Order {
  name: EngineName;
  request: Request;
  engine: WebAssembly.Module;
}

export type Reply =
  | { progress: string }
  | { note: string }
  | { interim: Engine.Solved }
  | (({ answer: unknown } | { fault: Fault }) & { isSpent: boolean });

export function crash(message: string, hint: string | null): Fault {
  return { kind: "crash", message, notes: [], hint, place: null, mentionsSimulation: false };
}
