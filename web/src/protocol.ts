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

/** Each job's input and answer. */
export interface Jobs {
  catalogue: [object, Engine.Catalogue];
  inspect: [Engine.Setting, Engine.Outline];
  odds: [Engine.Question, Engine.Solved];
  sample: [Engine.Sample, string[]];
  deal: [Engine.DealForm, Engine.DealTable];
  count: [Engine.PilesForm, string];
  values: [Engine.PilesForm, string];
  period: [Engine.PilesForm, string];
  moves: [Engine.PilesForm, string];
  rules: [{ file: File }, string];
  open: [{ file: File }, Engine.Opened];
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
