// Runs the engine off the page's thread. The page stops it by ending the worker.

import startFiles, * as files from "../../generated/files";
import * as odds from "../../generated/odds";
import * as opening from "../../generated/opening";
import * as rest from "../../generated/rest";
import {
  crash,
  type EngineName,
  type Fault,
  type Order,
  type Reply,
  type Request,
} from "./protocol";

const ENGINES = { opening, odds, rest };
const MIB = 2 ** 20;
const PROGRESS_MS = 100;
/** WebAssembly never gives memory back, so a worker that has grown past this is replaced. */
const KEPT_BYTES = 256 * MIB;
const LARGEST_FILE = 16 * MIB;

// Some browsers tell the device's memory, in GiB.
const deviceMemory = (navigator as { deviceMemory?: number }).deviceMemory ?? 4;
const maxMemory = Math.min(deviceMemory / 4, 1) * 1024 * MIB;

let lastProgress = 0;
let panic: string | undefined;

const send = (reply: Reply): void => postMessage(reply);

Object.assign(globalThis, {
  host: {
    wantsProgress: (): boolean => performance.now() - lastProgress > PROGRESS_MS,
    progress(progress: string): void {
      lastProgress = performance.now();
      send({ progress });
    },
    note: (note: string): void => send({ note }),
    interim: (json: string): void => send({ interim: JSON.parse(json) }),
    panicked(message: string): void {
      panic = message;
    },
  },
});

async function fileModule(): Promise<typeof files> {
  await startFiles({ module_or_path: new URL("files.wasm", import.meta.url) });
  return files;
}

async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > LARGEST_FILE) {
    const message = `\`${file.name}\` is larger than the page's limit of ${LARGEST_FILE / MIB} MiB`;
    throw JSON.stringify({
      ...crash(message, "save only the tab that has the players"),
      kind: "limit",
    });
  }
  return new Uint8Array(await file.arrayBuffer());
}

async function work(request: Request, name: EngineName): Promise<unknown> {
  const answer = (request: Request, shared = new Uint8Array()): unknown =>
    JSON.parse(ENGINES[name].answer(JSON.stringify(request), maxMemory, shared));
  switch (request.job) {
    case "share": {
      const { question, part, parts } = request.input;
      // The lead may have to give the whole answer, so it has all the memory that one takes.
      const memory = part === 0 ? maxMemory : Math.floor(maxMemory / (parts - 1));
      return odds.share(JSON.stringify(question), memory, part, parts);
    }
    case "gather": {
      const shared = new Uint8Array(await new Blob(request.input.shares).arrayBuffer());
      return answer({ job: "odds", input: request.input.question }, shared);
    }
    case "rules":
      return (await fileModule()).decode(request.input.name, await bytesOf(request.input));
    case "open": {
      const { file, isLeague, tab, encoding } = request.input;
      const [{ read }, bytes] = [await fileModule(), await bytesOf(file)];
      return JSON.parse(read(file.name, bytes, isLeague, tab, encoding));
    }
    case "workbook":
      return (await fileModule()).write(request.input.csv, request.input.nameColumn);
    default:
      return answer(request);
  }
}

/** The engine throws its own faults as JSON. Anything else leaves it in no state to go on. */
function faultOf(thrown: unknown): Fault {
  if (typeof thrown === "string") {
    return JSON.parse(thrown);
  }
  // An allocation that fails ends in a trap with no panic before it.
  if (
    panic === undefined &&
    (thrown instanceof WebAssembly.RuntimeError || /memory/i.test(`${thrown}`))
  ) {
    return { ...crash("the browser ran out of memory", null), kind: "memory" };
  }
  return crash(
    `the work could not be finished: ${panic ?? thrown}`,
    "try again, or try something smaller",
  );
}

addEventListener("message", async ({ data: { request, name, engine } }: MessageEvent<Order>) => {
  try {
    const { memory } = await ENGINES[name].default({ module_or_path: engine });
    const result = await work(request, name);
    // A game in play would have to be solved again for its next move.
    const isSpent = request.job !== "play" && memory.buffer.byteLength > KEPT_BYTES;
    send({ answer: result, isSpent });
  } catch (thrown) {
    const fault = faultOf(thrown);
    send({ fault, isSpent: fault.kind !== "input" && fault.kind !== "impossible" });
  }
});
