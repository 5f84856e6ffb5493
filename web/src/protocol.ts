// What the page and its worker say to each other, around the engine's own requests and answers.

import type * as Engine from "./engine";

export type {
  Catalogue,
  DealForm,
  DealTable,
  Drawn,
  Outline,
  PilesForm,
  Setting,
  Solved,
} from "./engine";

/** The engine's fault, or a `crash` of the engine itself. */
export type Fault = Omit<Engine.Fault, "kind"> & { kind: Engine.FaultKind | "crash" };

/** A form's fields by name. */
export type Fields = Record<string, string | boolean>;

/** A cell that was changed in the table: the player, the round, and the new text. */
export type Edit = Engine.DealForm["edits"][number];

/** The engine's own requests, and those that need a file read first. */
export type Request =
  | Engine.Request
  | { job: "rules"; file: File }
  | { job: "open"; file: File }
  | { job: "workbook"; csv: string };

interface Answers {
  catalogue: Engine.Catalogue;
  inspect: Engine.Outline;
  odds: Engine.Solved;
  sample: string[];
  deal: Engine.DealTable;
  count: string;
  values: string;
  period: string;
  moves: string;
  rules: string;
  open: Engine.Opened;
  workbook: Uint8Array<ArrayBuffer>;
}

/** Each job's input and answer. */
export type Jobs = {
  [Job in Request["job"]]: [Omit<Extract<Request, { job: Job }>, "job">, Answers[Job]];
};

/** `rest` has the deals and the piles. */
/** `opening` does the same jobs as `odds`, but is built to be small instead of fast. */
export type EngineName = "opening" | "odds" | "rest";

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
