// The odds tab.

import {
  byId,
  debounced,
  download,
  faultView,
  freshSeed,
  make,
  onFile,
  readFields,
  TYPING_PAUSE_MS,
  writeFields,
} from "../dom";
import type { Catalogue, Fault, Fields, Setting, Solved } from "../protocol";
import type { Runner } from "../runner";
import type { Tab } from "../tab";
import { stoppedView, Task } from "../task";
import { Editor } from "./editor";
import { Gallery } from "./gallery";
import { Params } from "./params";
import { Sample } from "./sample";

const FIRST_GAME = "left-center-right";
const RANDOM = "Choices are made at random here, since a simulation cannot know best play.";
const PARAM = "param.";

export class OddsTab implements Tab {
  readonly #form = byId<HTMLFormElement>("odds-form");
  readonly #method = byId<HTMLSelectElement>("method");
  readonly #result = byId("odds-result");
  readonly #task = new Task("odds", byId("odds-progress"));
  readonly #params = new Params();
  readonly #sample = new Sample(() => this.#setting());
  readonly #gallery: Gallery;
  readonly #checker: Runner;
  readonly #changed: () => void;
  readonly #editor: Editor;
  /** Whether something has changed since the result was asked for. */
  #isStale = false;

  /** `checker` looks at the rules while a solve is running. */
  constructor(catalogue: Catalogue, checker: Runner, changed: () => void) {
    [this.#checker, this.#changed] = [checker, changed];
    const runSoon = debounced(() => this.#isStale && this.run(), TYPING_PAUSE_MS);
    const edited = (): void => {
      this.#outdate();
      changed();
      runSoon();
    };
    const typed = (): void => {
      this.#gallery.typed(this.#editor.text);
      edited();
    };
    this.#editor = new Editor(byId("editor"), catalogue, typed, () => this.run());
    this.#gallery = new Gallery(catalogue.games, (rules) => this.#open(rules));
    onFile("open-rules", "rules-file", (file) => this.#openFile(file));
    this.#form.oninput = edited;
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.run();
    };
    byId("save-rules").onclick = () => download("rules.game", this.#editor.text, "text/plain");
    byId("show-reference").onclick = () => {
      const reference = byId<HTMLDetailsElement>("reference");
      reference.open = true;
      reference.querySelector("summary")?.focus();
      reference.scrollIntoView();
    };
  }

  read(): Fields {
    const params = this.#params.entries.map(([name, value]) => [PARAM + name, value]);
    return { rules: this.#editor.text, ...readFields(this.#form), ...Object.fromEntries(params) };
  }

  write(fields: Fields): void {
    this.#outdate();
    writeFields(this.#form, fields);
    const params = Object.entries(fields).filter(([name]) => name.startsWith(PARAM));
    this.#params.entries = params.map(([name, value]) => [name.slice(PARAM.length), String(value)]);
    this.#editor.text = String(fields.rules ?? this.#gallery.rulesOf(FIRST_GAME));
    this.#gallery.show(this.#editor.text);
  }

  async run(): Promise<void> {
    this.#outdate();
    this.#isStale = false;
    const isSimulated = this.#method.value === "simulate";
    byId("simulation").hidden = !isSimulated;
    const outline = await this.#checker.run("inspect", this.#setting());
    if ("stopped" in outline || this.#isStale) {
      return;
    }
    if ("fault" in outline) {
      return this.#showFault(outline.fault, false);
    }
    this.#editor.mark(undefined);
    this.#params.show(outline.answer.params);
    byId("choices").hidden = isSimulated || !outline.answer.hasChoices;

    const { games, seed } = readFields(this.#form);
    const question = {
      setting: this.#setting(),
      games: isSimulated ? String(games).trim() || byId<HTMLInputElement>("games").placeholder : "",
      seed: String(seed).trim() || freshSeed(),
    };
    const isRandomised = isSimulated && outline.answer.hasChoices;
    // The game that the page opens on is quick, and need not wait for the fast engine to arrive.
    const { rules, params } = question.setting;
    const isOpening = rules === this.#gallery.rulesOf(FIRST_GAME) && !params.length && !isSimulated;
    this.#task.engine = isOpening ? "opening" : "odds";
    let hasVerdict = false;
    const outcome = await this.#task.run("odds", question, (solved) => {
      hasVerdict = true;
      this.#showSolved(solved, isRandomised);
    });
    if (outcome === undefined) {
      return;
    }
    if ("answer" in outcome) {
      this.#showSolved(outcome.answer, isRandomised);
    } else if (hasVerdict) {
      const why = "fault" in outcome ? outcome.fault.message : "the work was stopped";
      this.#result.append(
        make("p", { className: "quiet" }, `There is no chart of lengths: ${why}.`),
      );
    } else if ("fault" in outcome) {
      this.#showFault(outcome.fault, !isSimulated);
    } else {
      this.#show(stoppedView(), ...(isSimulated ? [] : [this.#simulateButton()]));
    }
  }

  #setting(): Setting {
    const { play, method } = readFields(this.#form);
    const random = play === "random" || method === "simulate";
    return { rules: this.#editor.text, params: this.#params.settings, random };
  }

  #open(rules: string): void {
    this.write({ rules });
    this.#changed();
    this.run();
  }

  async #openFile(file: File): Promise<void> {
    const outcome = await this.#checker.run("rules", { file });
    if ("answer" in outcome) {
      this.#open(outcome.answer);
    } else if ("fault" in outcome) {
      this.#outdate();
      this.#show(faultView(outcome.fault));
    }
  }

  /** A result must never pass for that of rules which have changed since. */
  #outdate(): void {
    this.#isStale = true;
    this.#task.discard();
    this.#sample.clear();
    this.#result.ariaBusy = "true";
  }

  #show(...views: Node[]): void {
    this.#result.replaceChildren(...views);
    this.#result.ariaBusy = "false";
  }

  #showSolved({ html, data }: Solved, isRandomised: boolean): void {
    const report = make("div", { innerHTML: html });
    // The way that it was found belongs with the verdict.
    const method = report.querySelector(":scope > .method:has(+ h2)") ?? report.lastElementChild;
    report
      .querySelector(".verdict")
      ?.after(...(isRandomised ? [make("p", { className: "warning" }, RANDOM)] : []), method ?? "");
    const onclick = (): void => download("odds.json", data, "application/json");
    this.#show(report, make("button", { type: "button", onclick }, "Download the figures"));
    byId("announcer").textContent = report.querySelector(".verdict")?.textContent ?? "";
  }

  #showFault(fault: Fault, maySimulate: boolean): void {
    const { place, kind } = fault;
    const actions =
      maySimulate && (kind === "memory" || kind === "limit") ? [this.#simulateButton()] : [];
    if (place) {
      const onclick = (): void => this.#editor.goTo(place);
      actions.push(make("button", { type: "button", onclick }, `Go to line ${place.line}`));
    }
    this.#editor.mark(fault);
    this.#show(faultView(fault, ...actions));
  }

  #simulateButton(): HTMLButtonElement {
    const onclick = (): void => {
      this.#method.value = "simulate";
      this.#changed();
      this.run();
    };
    return make("button", { type: "button", className: "main", onclick }, "Simulate it instead");
  }
}
