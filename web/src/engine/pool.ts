// A worker for each core, to share the games of a simulation. src/work/share.rs says how.

import { type Listeners, type Outcome, Runner } from "./runner";
import type { Question, Solved } from "./types";

/** Each worker has an engine of its own, which takes some megabytes. */
const MOST_WORKERS = 32;

export class Pool {
  /** It reports the progress, and puts the shares together. */
  readonly #lead: Runner;
  readonly #helpers: Runner[];
  #stops = 0;

  constructor(lead: Runner) {
    const length = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS) - 1;
    this.#lead = lead;
    this.#helpers = Array.from({ length }, () => new Runner("odds"));
  }

  async run(question: Question, listeners: Listeners): Promise<Outcome<Solved>> {
    this.stop();
    const [stops, parts] = [this.#stops, this.#helpers.length + 1];
    const helped = this.#helpers.map((helper, at) =>
      helper.run("share", { question, part: at + 1, parts }),
    );
    // If nothing had to be simulated, the lead has the answer already, and sends it ahead.
    let whole: Solved | undefined;
    const interim = (solved: Solved): void => {
      whole = solved;
    };
    const own = await this.#lead.run(
      "share",
      { question, part: 0, parts },
      { ...listeners, interim },
    );
    if (stops === this.#stops && (whole || !("answer" in own))) {
      this.stop();
      return "answer" in own ? { answer: whole as Solved } : own;
    }
    const outcomes = [own, ...(await Promise.all(helped))];
    if (stops !== this.#stops) {
      return { stopped: true };
    }
    // The lead plays the games of a helper that has failed.
    const shares = outcomes.flatMap((outcome) => ("answer" in outcome ? [outcome.answer] : []));
    return this.#lead.run("gather", { question, shares }, listeners);
  }

  stop(): void {
    this.#stops++;
    for (const runner of [this.#lead, ...this.#helpers]) {
      runner.stop();
    }
  }
}
