// The piles tab.

import {
  byId,
  debounced,
  faultView,
  make,
  readFields,
  sentence,
  TYPING_PAUSE_MS,
  writeFields,
} from "./dom";
import type { Fields, PilesForm } from "./protocol";
import type { Tab } from "./tab";
import { stoppedView, Task } from "./task";

/** The period comes last, since looking for one can take longest. */
const QUESTIONS = ["count", "moves", "values", "period"] as const;
type Question = (typeof QUESTIONS)[number];

/** The last line of an answer says what it rests on. */
function answerView(question: Question, text: string): HTMLElement[] {
  const lines = text.trimEnd().split("\n");
  const grounds = lines.length > 1 ? [make("p", { className: "method" }, lines.pop() ?? "")] : [];
  if (question === "values") {
    const key = make("p", { className: "method" }, lines.pop() ?? "");
    return [make("pre", { tabIndex: 0 }, lines.join("\n").trimEnd()), key, ...grounds];
  }
  const verdict = make("p", { className: "verdict" }, lines.shift() ?? "");
  const moves =
    lines.length > 0
      ? [make("pre", { tabIndex: 0 }, lines.map((line) => line.trim()).join("\n"))]
      : [];
  return [verdict, ...moves, ...grounds];
}

export class PilesTab implements Tab {
  readonly #form = byId<HTMLFormElement>("piles-form");
  readonly #result = byId("piles-result");
  readonly #task = new Task("rest", byId("piles-progress"));

  constructor(changed: () => void) {
    const runSoon = debounced(
      () => this.#result.ariaBusy === "true" && this.run(),
      TYPING_PAUSE_MS,
    );
    this.#form.oninput = () => {
      // An answer must never pass for that of a question which has changed since.
      this.#task.discard();
      this.#result.ariaBusy = "true";
      changed();
      runSoon();
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.run();
    };
  }

  read(): PilesForm {
    return readFields(this.#form);
  }

  write(fields: Fields): void {
    writeFields(this.#form, fields);
  }

  async run(): Promise<void> {
    const fields = this.read();
    const isFilled = (name: "ranges" | "position"): boolean => fields[name].trim() !== "";
    const isAsked = {
      count: isFilled("ranges"),
      values: isFilled("ranges"),
      moves: isFilled("position"),
      period: true,
    };
    for (const question of QUESTIONS) {
      byId(`piles-${question}`).hidden = true;
    }
    this.#result.ariaBusy = "false";
    const faults = new Set<string>();
    let isPlayable = false;
    for (const question of QUESTIONS.filter((question) => isAsked[question])) {
      const outcome = await this.#task.run(question, fields);
      if (outcome === undefined) {
        return;
      }
      const show = (...views: HTMLElement[]): void => {
        const section = byId(`piles-${question}`);
        section.querySelector("div")?.replaceChildren(...views);
        section.hidden = false;
      };
      if ("stopped" in outcome) {
        return show(stoppedView());
      }
      const isAboutRule = question === "values" || question === "period";
      if ("answer" in outcome) {
        isPlayable ||= !isAboutRule;
        show(...answerView(question, outcome.answer));
      } else if (!faults.has(outcome.fault.message)) {
        const { fault } = outcome;
        const isLimit = fault.kind === "limit";
        // That a rule has no known period, or no values, is an answer and no mistake.
        const isNews = isAboutRule && (isPlayable || (isLimit && question === "period"));
        // One mistake at a time: the wrong number of piles need not bring a second error with it.
        if (isNews || isLimit || !isAboutRule || faults.size === 0) {
          show(isNews ? make("p", {}, ...sentence(fault.message)) : faultView(fault));
        }
        if (fault.kind === "input") {
          faults.add(fault.message);
        }
      }
    }
  }
}
