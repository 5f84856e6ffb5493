// One worker, which does one job at a time.

import {
  type Answers,
  crash,
  type EngineName,
  type Fault,
  type Input,
  type Job,
  type Order,
  type Reply,
  type Request,
} from "./protocol";
import type { Solved } from "./types";

export type Outcome<Answer> = { answer: Answer } | { fault: Fault } | { stopped: true };

export interface Listeners {
  progress?: (text: string) => void;
  note?: (text: string) => void;
  interim?: (solved: Solved) => void;
}

const UNLOADED = crash(
  "the engine could not be loaded",
  "check the connection, and reload the page",
);

/** Each is compiled once and shared, so that a new worker starts at once. */
const engines = new Map<EngineName, Promise<WebAssembly.Module>>();

/** Not every host gives the file the type that compiling it as a stream needs. */
async function compile(name: EngineName): Promise<WebAssembly.Module> {
  try {
    const file = await fetch(new URL(`${name}.wasm`, import.meta.url));
    return await WebAssembly.compile(await file.arrayBuffer());
  } catch (error) {
    engines.delete(name);
    throw error;
  }
}

const workerUrl = new URL("worker.js", import.meta.url);

export class Runner {
  /** For the jobs to come. */
  engine: EngineName;
  #worker: Worker | undefined;
  #abandon: (() => void) | undefined;

  constructor(engine: EngineName) {
    this.engine = engine;
  }

  /** Stops the job in hand, if there is one, and does this one. */
  run<Name extends Job>(
    job: Name,
    input: Input<Name>,
    listeners: Listeners = {},
  ): Promise<Outcome<Answers[Name]>> {
    type Answer = Answers[Name];
    this.stop();
    this.#worker ??= new Worker(workerUrl, { type: "module" });
    const worker = this.#worker;
    return new Promise((resolve) => {
      const finish = (outcome: Outcome<Answer>, isSpent: boolean): void => {
        if (this.#worker === worker) {
          this.#abandon = undefined;
          this.#worker = isSpent ? undefined : worker;
        }
        if (isSpent) {
          worker.onmessage = null;
          worker.terminate();
        }
        resolve(outcome);
      };
      const fail = (): void => finish({ fault: UNLOADED }, true);
      this.#abandon = () => finish({ stopped: true }, true);
      worker.onerror = fail;
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) {
          listeners.progress?.(data.progress);
        } else if ("note" in data) {
          listeners.note?.(data.note);
        } else if ("interim" in data) {
          listeners.interim?.(data.interim);
        } else {
          finish(
            "fault" in data ? { fault: data.fault } : { answer: data.answer as Answer },
            data.isSpent,
          );
        }
      };
      const request = { job, input } as Request;
      const name = this.engine;
      const engine = engines.get(name) ?? compile(name);
      engines.set(name, engine);
      engine.then((engine) => worker.postMessage({ request, name, engine } satisfies Order), fail);
    });
  }

  stop(): void {
    this.#abandon?.();
  }
}
