// The piles tab.

import type { Host, Tool } from "./documents/tool";
import type { Outcome } from "./engine/runner";
import type { PilesForm } from "./engine/types";
import type { Fields } from "./saved/fields";
import { byId, make } from "./ui/dom";
import { Debounce, Form } from "./ui/form";
import { failureView, quiet } from "./ui/messages";
import { reveal } from "./ui/scroll";
import { Task } from "./ui/task";

const QUESTIONS = ["moves", "count", "values", "period"] as const;
type Question = (typeof QUESTIONS)[number];

const MISERE = "nim-values are for normal play, and do not tell who wins in misère play";

/** The last line of an answer says what it rests on. */
function answerView(question: Question, text: string): HTMLElement[] {
  const lines = text.trimEnd().split("\n");
  const grounds = lines.length > 1 ? [make("p", { className: "method" }, lines.pop() ?? "")] : [];
  if (question === "values") {
    const key = make("p", { className: "method" }, lines.pop() ?? "");
    return [make("pre", {}, lines.join("\n").trimEnd()), key, ...grounds];
  }
  const verdict = make("p", { className: "verdict" }, lines.shift() ?? "");
  const moves = lines.map((line) => line.trim()).join("\n");
  return [verdict, ...(moves ? [make("pre", {}, moves)] : []), ...grounds];
}

export class PilesTab implements Tool {
  readonly #form = new Form("piles-form", () => this.run(true));
  readonly #result = byId("piles-result");
  readonly #soon = new Debounce(() => this.run(false));
  /** Each question has a worker, so that a slow one holds up no other. */
  readonly #tasks = Object.fromEntries(
    QUESTIONS.map((question) => [question, new Task("rest", byId(`piles-${question}-progress`))]),
  ) as Record<Question, Task>;
  /** Until the user does something, no result moves the page. */
  #isUntouched = true;

  constructor(host: Host) {
    this.#form.element.oninput = () => {
      this.#outdate();
      this.#isUntouched = false;
      host.changed();
      this.#soon.start();
    };
  }

  read(): Fields {
    return this.#form.read();
  }

  write(fields: Fields): void {
    this.#outdate();
    this.#isUntouched = true;
    this.#form.write(fields);
  }

  blank(): Fields {
    return {};
  }

  link(): { fields: Fields } {
    return { fields: this.read() };
  }

  async run(isAsked: boolean): Promise<void> {
    this.#outdate();
    const form = this.read() as PilesForm;
    // A mistake in the rule would come back from every question.
    const rule = await this.#tasks.moves.run("rule", form);
    if (rule === undefined) {
      return;
    }
    const hasRanges = form.ranges.trim() !== "";
    const isWanted = { moves: form.position.trim() !== "", count: hasRanges, values: hasRanges };
    const asked = "answer" in rule ? QUESTIONS.filter((it) => it === "period" || isWanted[it]) : [];
    byId("piles-rule").replaceChildren(...("answer" in rule ? [] : [failureView(rule)]));
    for (const question of QUESTIONS) {
      byId(`piles-${question}`).hidden = !asked.includes(question);
      this.#show(question);
    }
    this.#result.ariaBusy = "false";
    this.#result.hidden = asked.length === 0;
    const answers = asked.map((question) => this.#ask(question, form));
    await answers[0];
    if (this.#result.ariaBusy === "false" && (isAsked || !this.#isUntouched)) {
      reveal("answer" in rule ? this.#result : byId("piles-rule"), isAsked);
    }
  }

  /** An answer must never pass for that of a question which has changed since. */
  #outdate(): void {
    this.#soon.cancel();
    for (const task of Object.values(this.#tasks)) {
      task.discard();
    }
    this.#result.ariaBusy = "true";
  }

  async #ask(question: Question, form: PilesForm): Promise<void> {
    const isAboutValues = question === "values" || question === "period";
    if (isAboutValues && form.misere) {
      byId("piles-period").hidden = true;
      byId("piles-values").hidden = false;
      return this.#show("values", quiet(MISERE));
    }
    const outcome: Outcome<string> | undefined = await this.#tasks[question].run(question, form);
    if (outcome && "answer" in outcome) {
      this.#show(question, ...answerView(question, outcome.answer));
    } else if (outcome && "fault" in outcome && isAboutValues) {
      // That a rule has no values or no known period is no mistake. One in the ranges is under Starts.
      const { message, hint, kind } = outcome.fault;
      // A rule with no values has no period either, for the same reason.
      byId(`piles-${question}`).hidden =
        question === "period" && kind === "input" && form.upTo === "" && form.ranges.trim() !== "";
      this.#show(question, quiet(message), ...(hint && kind === "limit" ? [quiet(hint)] : []));
    } else if (outcome) {
      this.#show(question, failureView(outcome));
    }
  }

  #show(question: Question, ...views: HTMLElement[]): void {
    byId(`piles-${question}`).lastElementChild?.replaceChildren(...views);
  }
}
