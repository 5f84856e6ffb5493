// Work that the user can watch and stop.

import { make } from "./dom";
import type { EngineName, Jobs } from "./protocol";
import { type Outcome, Runner } from "./runner";

/** Quick work shows nothing. */
const FIRST_SHOWN_MS = 300;

export class Task {
  readonly #runner: Runner;
  readonly #bar: HTMLElement;
  readonly #text = make("span");
  #latest = 0;

  /** `bar` is an empty element in which the progress is shown. */
  constructor(engine: EngineName, bar: HTMLElement) {
    this.#runner = new Runner(engine);
    const stop = make("button", { type: "button", onclick: () => this.stop() }, "Stop");
    bar.append(make("progress", { ariaLabel: "Working" }), this.#text, stop);
    bar.hidden = true;
    this.#bar = bar;
  }

  set engine(name: EngineName) {
    this.#runner.engine = name;
  }

  /** Gives nothing if a later job has taken this one's place. */
  async run<Job extends keyof Jobs>(
    job: Job,
    input: Jobs[Job][0],
    interim?: (answer: Jobs[Job][1]) => void,
  ): Promise<Outcome<Jobs[Job][1]> | undefined> {
    const [number, start] = [++this.#latest, performance.now()];
    let doing = "working";
    const ticker = setInterval(() => {
      this.#bar.hidden = false;
      this.#text.textContent = `${Math.floor((performance.now() - start) / 1000)} s: ${doing}`;
    }, FIRST_SHOWN_MS);
    const progress = (text: string): void => {
      doing = text;
    };
    const outcome = await this.#runner.run(job, input, { progress, interim });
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

  stop(): void {
    this.#runner.stop();
  }

  /** Stops the job without its caller hearing of it. */
  discard(): void {
    this.#latest++;
    this.#bar.hidden = true;
    this.stop();
  }
}

export function stoppedView(): HTMLElement {
  return make("p", { className: "quiet", role: "status" }, "Stopped.");
}
