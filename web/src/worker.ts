// Runs the engine off the page's thread. The page stops it by ending the worker.

import startFiles, * as files from "../generated/files";
import * as odds from "../generated/odds";
import * as opening from "../generated/opening";
import * as rest from "../generated/rest";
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
    throw JSON.stringify({ ...crash(message, "the command reads larger files"), kind: "limit" });
  }
  return new Uint8Array(await file.arrayBuffer());
}

async function work(request: Request, name: EngineName): Promise<unknown> {
  switch (request.job) {
    case "rules":
      return (await fileModule()).decode(request.file.name, await bytesOf(request.file));
    case "open":
      return JSON.parse((await fileModule()).read(request.file.name, await bytesOf(request.file)));
    case "workbook":
      return (await fileModule()).write(request.csv);
    default:
      return JSON.parse(ENGINES[name].answer(JSON.stringify(request), maxMemory));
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
    return { ...crash("the browser ran out of memory", ""), kind: "memory" };
  }
  return crash(
    `the work could not be finished: ${panic ?? thrown}`,
    "try again, or use the command",
  );
}

addEventListener("message", async ({ data: { request, name, engine } }: MessageEvent<Order>) => {
  try {
    const { memory } = await ENGINES[name].default({ module_or_path: engine });
    const result = await work(request, name);
    send({ answer: result, isSpent: memory.buffer.byteLength > KEPT_BYTES });
  } catch (thrown) {
    const fault = faultOf(thrown);
    send({ fault, isSpent: fault.kind !== "input" && fault.kind !== "impossible" });
  }
});
