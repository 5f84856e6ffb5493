// Work that the user can watch and stop.

import { Pool } from "../engine/pool";
import type { Answers, EngineName, Input, Job } from "../engine/protocol";
import { type Listeners, type Outcome, Runner } from "../engine/runner";
import type { Question, Solved } from "../engine/types";
import { button, make } from "./dom";
import { sentence } from "./messages";

/** Quick work shows nothing. */
const FIRST_SHOWN_MS = 300;

/** Each way to run gives nothing if a later job has taken that one's place. */
export class Task {
  readonly #runner: Runner;
  readonly #pool: Pool;
  readonly #bar: HTMLElement;
  readonly #text = make("span");
  readonly #advice = make("p");
  #latest = 0;

  /** `bar` is an empty element in which the progress is shown. */
  constructor(engine: EngineName, bar: HTMLElement) {
    this.#runner = new Runner(engine);
    this.#pool = new Pool(this.#runner);
    const stop = button("Stop", () => this.#pool.stop());
    bar.append(make("progress", { ariaLabel: "Working" }), this.#text, stop, this.#advice);
    bar.hidden = true;
    this.#bar = bar;
  }

  set engine(name: EngineName) {
    this.#runner.engine = name;
  }

  run<Name extends Job>(
    job: Name,
    input: Input<Name>,
    listeners: Listeners = {},
  ): Promise<Outcome<Answers[Name]> | undefined> {
    return this.#watch((all) => this.#runner.run(job, input, all), listeners);
  }

  runOnEachCore(question: Question): Promise<Outcome<Solved> | undefined> {
    return this.#watch((all) => this.#pool.run(question, all), {});
  }

  /** Stops the job without its caller hearing of it. */
  discard(): void {
    this.#latest++;
    this.#bar.hidden = true;
    this.#pool.stop();
  }

  async #watch<Answer>(
    work: (listeners: Listeners) => Promise<Outcome<Answer>>,
    listeners: Listeners,
  ): Promise<Outcome<Answer> | undefined> {
    this.discard();
    const [number, start] = [this.#latest, performance.now()];
    let doing = "working";
    const ticker = setInterval(() => {
      this.#bar.hidden = false;
      this.#text.textContent = `${Math.floor((performance.now() - start) / 1000)} s: ${doing}`;
    }, FIRST_SHOWN_MS);
    const progress = (text: string): void => {
      doing = text;
    };
    const note = (text: string): void => this.#advice.replaceChildren(...sentence(text));
    this.#advice.replaceChildren();
    const outcome = await work({ ...listeners, progress, note });
    clearInterval(ticker);
    if (number !== this.#latest) {
      return undefined;
    }
    // The keyboard would lose its place along with the Stop button.
    if (this.#bar.contains(document.activeElement)) {
      this.#bar.parentElement?.setAttribute("tabindex", "-1");
      this.#bar.parentElement?.focus({ preventScroll: true });
    }
    this.#bar.hidden = true;
    return outcome;
  }
}
