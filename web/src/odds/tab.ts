// The odds tab.

import type { Example } from "../documents/documents";
import type { Host, Tool } from "../documents/tool";
import type { Fault } from "../engine/protocol";
import type { Runner } from "../engine/runner";
import type { Catalogue, Outline, Question, Solved } from "../engine/types";
import type { Fields } from "../saved/fields";
import { gameTitle } from "../saved/titles";
import { button, byId } from "../ui/dom";
import { download, onFile, stemOf } from "../ui/files";
import { Debounce, Form, freshSeed } from "../ui/form";
import { clearNotice, failureView, quiet } from "../ui/messages";
import { Task } from "../ui/task";
import { Controls } from "./controls";
import { Editor } from "./editor";
import { placeAnswer } from "./layout";
import { Params } from "./params";
import { Play } from "./play";
import {
  isForEachCore,
  PARAM,
  paramsIn,
  questionOf,
  simulationFields,
  usualGames,
} from "./question";
import { Result } from "./result";
import { StrategyTable } from "./strategy";
import { missingNumber, searches, seated } from "./styles";

const FIRST_GAME = "left-center-right";
const NEW_GAME = `game "My game"
players 2

param sides = 6

# The first to roll a one wins.
turn {
  if roll(1..sides) == 1 { win }
}
`;

/** The bundled games, with the one that the page opens on first. */
export function examples({ games }: Catalogue): Example[] {
  const all = games.map(({ name, title, rules }) => ({ name, title, fields: { rules } }));
  return all.sort((a, b) => Number(b.name === FIRST_GAME) - Number(a.name === FIRST_GAME));
}

export class OddsTab implements Tool {
  readonly #form = new Form("odds-form", () => this.#runAnew());
  readonly #soon = new Debounce(() => this.run(false));
  readonly #task = new Task("odds", byId("odds-progress"));
  readonly #result = new Result();
  readonly #params = new Params(() => this.#edited());
  readonly #controls = new Controls(this.#form, () => this.#edited());
  readonly #play = new Play(() => {
    const question = this.#featuredQuestion();
    return typeof question === "string" ? question : question.setting;
  });
  readonly #strategy = new StrategyTable(() => this.#featuredQuestion());
  readonly #checker: Runner;
  readonly #host: Host;
  readonly #editor: Editor;
  readonly #firstRules: string;
  /** That of the rules as they stand, once it is known. */
  #outline: Outline | undefined;
  /** The setting that the sweep on screen shows in full. */
  #featured: Solved["featured"] = [];
  /** The seed of simulations while none is typed. It stays until Run is pressed. */
  #usedSeed = "";
  /** Until the user does something, no result moves the page. */
  #isUntouched = true;

  /** `checker` looks at the rules while a solve is running. */
  constructor(catalogue: Catalogue, checker: Runner, host: Host) {
    [this.#checker, this.#host] = [checker, host];
    this.#firstRules = String(examples(catalogue)[0]?.fields.rules);
    const typed = (before: string): void => {
      const { text } = this.#editor;
      const retyped = host.retyped(before, text);
      const isSameGame = gameTitle(text) === gameTitle(before) && gameTitle(text) !== gameTitle("");
      if (retyped !== undefined && !(retyped === "branched" && isSameGame)) {
        this.#writeForm(retyped === "branched" ? {} : retyped);
      }
      this.#edited();
    };
    this.#editor = new Editor(byId("editor"), catalogue, typed, () => this.#runAnew());
    this.#form.element.oninput = () => this.#edited();
    onFile("open-rules", "rules-file", (file) => this.#openFile(file));
    byId("save-rules").onclick = () =>
      download([host.name || gameTitle(this.#editor.text)], "game", this.#editor.text);
    byId("show-reference").onclick = () => {
      const reference = byId<HTMLDetailsElement>("reference");
      reference.open = true;
      reference.querySelector("summary")?.focus();
      reference.scrollIntoView();
    };
    placeAnswer();
  }

  read(): Fields {
    const params = this.#params.entries.map(([name, value]) => [PARAM + name, value]);
    const fields = this.#form.read();
    const usedSeed = fields.method === "solve" || fields.seed ? "" : this.#usedSeed;
    return { rules: this.#editor.text, ...fields, usedSeed, ...Object.fromEntries(params) };
  }

  write(fields: Fields): void {
    this.#outdate();
    this.#isUntouched = true;
    this.#writeForm(fields);
    this.#editor.text = String(fields.rules ?? this.#firstRules);
    const isUsed = (name: string): boolean => Boolean(fields[name]) && fields[name] !== "auto";
    byId<HTMLDetailsElement>("odds-more").open = ["figures", "after", "spread", "within"].some(
      isUsed,
    );
  }

  blank(): Fields {
    return { rules: NEW_GAME };
  }

  link(): { fields: Fields } {
    const { usedSeed, ...fields } = this.read();
    // The receiver is to get the same figures, in a later release too.
    const games = fields.games || (fields.method === "simulate" ? usualGames(fields) : "");
    return { fields: { ...fields, seed: fields.seed || usedSeed || "", games } };
  }

  async run(isAsked: boolean): Promise<void> {
    this.#outdate();
    this.#result.expect(isAsked ? "request" : this.#isUntouched ? "load" : "typing");
    const setting = { rules: this.#editor.text, params: this.#params.entries, styles: [] };
    const inspected = await this.#checker.run("inspect", setting);
    if ("fault" in inspected) {
      this.#showFault(inspected.fault);
    } else if ("answer" in inspected) {
      const outline = inspected.answer;
      this.#showOutline(outline);
      await this.#answer(questionOf(this.read(), outline), outline);
    }
  }

  #writeForm(fields: Fields): void {
    this.#form.write(fields);
    this.#params.entries = paramsIn(fields);
    this.#usedSeed = String(fields.usedSeed || freshSeed());
    this.#controls.forget();
    this.#play.reset();
  }

  #edited(): void {
    this.#outdate();
    this.#isUntouched = false;
    this.#host.changed();
    this.#soon.start();
  }

  #runAnew(): void {
    const wasSimulated = this.#outline !== undefined && this.read().usedSeed !== "";
    if (wasSimulated) {
      this.#usedSeed = freshSeed();
      this.#host.changed();
    }
    this.run(true);
  }

  #outdate(): void {
    this.#soon.cancel();
    this.#checker.stop();
    this.#task.discard();
    this.#strategy.clear();
    this.#result.outdate();
    [this.#outline, this.#featured] = [undefined, []];
  }

  #showOutline(outline: Outline): void {
    this.#outline = outline;
    this.#editor.mark(undefined, outline.warnings);
    this.#params.show(outline.params);
    this.#controls.show(outline);
    this.#play.offer(
      outline,
      JSON.stringify([this.#editor.text, this.#params.entries, this.#form.text("play")]),
    );
    const styles = seated(this.#form.text("play"), outline);
    const isSolvable = styles.includes("best") && !styles.some(searches);
    byId("strategy").hidden =
      !outline.hasChoices || !isSolvable || this.#form.text("method") === "compare";
  }

  async #answer(question: Question, outline: Outline): Promise<void> {
    const { setting, method } = question;
    const missing = missingNumber(setting.styles, outline);
    if (missing) {
      return this.#result.ask(missing);
    }
    // The game that the page opens on is quick, and need not wait for the fast engine to arrive.
    const isOpening =
      setting.rules === this.#firstRules && !setting.params.length && method === "solve";
    this.#task.engine = isOpening ? "opening" : "odds";
    let hasVerdict = false;
    const show = (solved: Solved): void => {
      [hasVerdict, this.#featured] = [true, solved.featured];
      this.#result.showSolved(solved, method, outline.warnings);
    };
    const outcome = await (isForEachCore(question, outline)
      ? this.#task.runOnEachCore(question)
      : this.#task.run("odds", question, { interim: show }));
    if (outcome === undefined) {
      return;
    }
    if ("answer" in outcome) {
      return show(outcome.answer);
    }
    const fault = "fault" in outcome ? outcome.fault : undefined;
    if (hasVerdict) {
      const why = fault?.message ?? "the work was stopped";
      return this.#result.add(quiet(`there is no chart of lengths: ${why}`));
    }
    if (fault) {
      this.#showFault(fault);
    } else {
      this.#result.showFault(failureView({ stopped: true }), undefined);
    }
    if (method !== "compare" && (!fault || fault.kind === "memory" || fault.mentionsSimulation)) {
      await this.#offerSimulation(question);
    }
  }

  /** Only once a few games on trial have shown that it would answer soon. */
  async #offerSimulation(question: Question): Promise<void> {
    this.#task.engine = "odds";
    const outcome = await this.#task.run("suggest", question);
    const suggested = outcome && "answer" in outcome ? outcome.answer : null;
    const fields = suggested && simulationFields(suggested, question);
    const simulate = (): void => {
      this.#form.change(fields ?? {});
      this.#controls.forget();
      this.#host.changed();
      this.#result.focusWhenShown();
      this.run(true);
    };
    if (fields) {
      const text =
        question.method === "solve" ? "Simulate it instead" : "Simulate it without best play";
      this.#result.add(button(text, simulate, "main"));
    }
  }

  /** The solve of one setting: the one that is typed, or the one that a sweep features. */
  #featuredQuestion(): Question | string {
    if (this.#outline === undefined) {
      return "the rules have a mistake, or have only just changed";
    }
    if (this.#outline.isSweep && this.#featured.length === 0) {
      return "this is for the setting that the sweep features, so wait for the sweep";
    }
    const question = questionOf(
      { ...this.read(), method: "solve", spread: "", after: "" },
      this.#outline,
    );
    const params = this.#outline.isSweep ? this.#featured : question.setting.params;
    return { ...question, setting: { ...question.setting, params } };
  }

  async #openFile(file: File): Promise<void> {
    const outcome = await this.#checker.run("rules", file);
    if ("answer" in outcome) {
      const isTitled = gameTitle(outcome.answer) !== gameTitle("");
      this.#host.add({ rules: outcome.answer }, isTitled ? "" : stemOf(file));
    } else if ("fault" in outcome) {
      clearNotice();
      this.#outdate();
      this.#result.expect("request");
      this.#result.showFault(failureView(outcome), outcome.fault);
    }
  }

  #showFault(fault: Fault): void {
    const { place } = fault;
    const actions = place
      ? [button(`Go to line ${place.line}`, () => this.#editor.goTo(place))]
      : [];
    this.#editor.mark(fault, this.#outline?.warnings ?? []);
    this.#result.showFault(failureView({ fault }, ...actions), fault);
  }
}
