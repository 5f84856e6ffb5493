// One game, to step through turn by turn.

import { byId, faultView, freshSeed, make } from "../dom";
import type { Setting } from "../protocol";
import { stoppedView, Task } from "../task";

/** Earlier turns scroll away, since a game can have very many. */
const MOST_SHOWN = 500;

export class Sample {
  readonly #task = new Task("odds", byId("sample-progress"));
  readonly #story = byId("sample-story");
  /** A heading, each turn, and the outcome. */
  #steps: string[] = [];
  #shown = 0;

  constructor(setting: () => Setting) {
    byId("sample-new").onclick = () => this.#play(setting());
    byId("sample-back").onclick = () => this.#show(this.#shown - 1);
    byId("sample-next").onclick = () => this.#show(this.#shown + 1);
    byId("sample-end").onclick = () => this.#show(this.#steps.length);
  }

  clear(): void {
    this.#task.discard();
    this.#steps = [];
    this.#story.replaceChildren();
    byId("sample-steps").hidden = true;
  }

  async #play(setting: Setting): Promise<void> {
    this.clear();
    const outcome = await this.#task.run("sample", { setting, seed: freshSeed() });
    if (outcome && "answer" in outcome) {
      this.#steps = outcome.answer;
      byId("sample-steps").hidden = false;
      this.#show(2);
    } else if (outcome) {
      this.#story.replaceChildren("fault" in outcome ? faultView(outcome.fault) : stoppedView());
    }
  }

  #show(count: number): void {
    this.#shown = Math.max(2, Math.min(count, this.#steps.length));
    const steps = this.#steps.slice(Math.max(0, this.#shown - MOST_SHOWN), this.#shown);
    this.#story.replaceChildren(...steps.map((step) => make("p", {}, step)));
    this.#story.scrollTop = this.#story.scrollHeight;
    // They stay focusable, so that the keyboard does not lose its place.
    byId("sample-back").ariaDisabled = String(this.#shown === 2);
    for (const id of ["sample-next", "sample-end"]) {
      byId(id).ariaDisabled = String(this.#shown === this.#steps.length);
    }
  }
}
