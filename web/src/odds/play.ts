// One game: to step through turn by turn, or to play in.

import type { Outcome } from "../engine/runner";
import type { Outline, OwnGame, Setting, Told } from "../engine/types";
import { button, byId, type Choices, labelledSelect, make, offer, row } from "../ui/dom";
import { freshSeed } from "../ui/form";
import { failureView, faultView, quiet } from "../ui/messages";
import { reveal } from "../ui/scroll";
import { Task } from "../ui/task";
import { positionView } from "./position";
import { missingNumber, styleView } from "./styles";

/** Earlier turns scroll away, since a game can have very many. */
const MOST_SHOWN = 500;
/** More options than this are a list to pick from. */
const MOST_BUTTONS = 30;
const MOST_SEATS = 100;
const SEARCH = "choose “Search” under “Others play”, which needs no solving";

export class Play {
  readonly #task = new Task("odds", byId("sample-progress"));
  readonly #story = byId("sample-story");
  readonly #prompt = byId("sample-prompt");
  readonly #seat = byId<HTMLSelectElement>("sample-seat");
  readonly #viewer = byId<HTMLSelectElement>("sample-viewer");
  readonly #setting: () => Setting | string;
  #outline: Outline | undefined;
  /** The style of the others in this game, unless they have those of the form. */
  #style = "";
  /** What the game on screen is of. */
  #subject = "";
  /** A heading, each turn, and the outcome. */
  #paragraphs: string[] = [];
  #shown = 0;

  /** `setting` gives what is to be played, or why that is not known. */
  constructor(setting: () => Setting | string) {
    this.#setting = setting;
    byId("sample-new").onclick = () => this.#start();
    byId("sample-back").onclick = () => this.#step(this.#shown - 1);
    byId("sample-next").onclick = () => this.#step(this.#shown + 1);
    byId("sample-end").onclick = () => this.#step(this.#paragraphs.length);
    this.#seat.onchange = () => this.#showFields();
  }

  #clear(): void {
    this.#task.discard();
    this.#story.replaceChildren();
    this.#prompt.replaceChildren();
    byId("sample-steps").hidden = true;
  }

  /** For another document. */
  reset(): void {
    this.#clear();
    this.#style = this.#seat.value = this.#viewer.value = "";
    byId<HTMLInputElement>("sample-script").value = byId<HTMLInputElement>("sample-seed").value =
      "";
  }

  /** A game goes on for as long as the `subject` stays the same. */
  offer(outline: Outline, subject: string): void {
    if (subject !== this.#subject) {
      this.#subject = subject;
      this.#clear();
    }
    this.#outline = outline;
    const length = Math.min(outline.players, MOST_SEATS);
    const seats: Choices = Array.from({ length }, (_, seat) => [`${seat}`, `Seat ${seat}`]);
    offer(this.#seat, [["", "Just watch"], ...(outline.hasChoices ? seats : [])], this.#seat.value);
    const viewers = outline.hasSecrets ? seats : [];
    offer(this.#viewer, [["", "Everything"], ...viewers], this.#viewer.value);
    const picked = (style: string): void => {
      this.#style = style;
    };
    const view = styleView("Others play", this.#style, outline, picked, [["", "As in the odds"]]);
    byId("sample-style").replaceChildren(...(outline.hasChoices ? [view] : []));
    this.#showFields();
  }

  #showFields(): void {
    const isWatched = this.#seat.value === "";
    byId("sample-seat-field").hidden = !this.#outline?.hasChoices;
    byId("sample-viewer-field").hidden = !isWatched || !this.#outline?.hasSecrets;
    byId("sample-script-field").hidden = !isWatched;
  }

  async #start(): Promise<void> {
    this.#clear();
    const asked = this.#setting();
    if (typeof asked === "string") {
      return this.#prompt.replaceChildren(quiet(asked));
    }
    const setting = this.#style ? { ...asked, styles: [this.#style] } : asked;
    const missing = this.#outline && missingNumber(setting.styles, this.#outline);
    if (missing) {
      return this.#prompt.replaceChildren(quiet(missing));
    }
    const seed = byId<HTMLInputElement>("sample-seed").value.trim() || freshSeed();
    if (this.#seat.value !== "") {
      return this.#play({ setting, seed, seat: Number(this.#seat.value), choices: [] });
    }
    const script = byId<HTMLInputElement>("sample-script").value;
    const viewer = this.#viewer.value === "" ? null : Number(this.#viewer.value);
    const told = this.#toldBy(await this.#task.run("sample", { setting, seed, script, viewer }));
    if (told) {
      byId("sample-steps").hidden = false;
      const isWhole = told.fault !== null || script.trim() !== "";
      this.#prompt.append(...(script.trim() ? [] : [this.#seedView(seed)]));
      this.#step(isWhole ? told.paragraphs.length : 2);
      reveal(this.#story, true);
    }
  }

  async #play(game: OwnGame): Promise<void> {
    const hadFocus = this.#prompt.contains(document.activeElement);
    // A second click must not answer the next choice.
    this.#prompt.inert = true;
    const outcome = await this.#task.run("play", game);
    this.#prompt.inert = false;
    const told = this.#toldBy(outcome);
    const { choices, seat, seed } = game;
    if (told) {
      const take = (option: number): unknown =>
        this.#play({ ...game, choices: [...choices, option] });
      this.#step(told.paragraphs.length);
      this.#prompt.append(
        ...(told.options.length > 0
          ? [positionView(told.position, seat), this.#optionsView(told.options, seat, take)]
          : [this.#seedView(seed)]),
      );
    }
    if (outcome && choices.length > 0) {
      const back = (): unknown => this.#play({ ...game, choices: choices.slice(0, -1) });
      this.#prompt.append(button("Take back", back));
    }
    if (hadFocus) {
      this.#prompt.querySelector<HTMLElement>("button, select")?.focus({ preventScroll: true });
    }
    this.#prompt.scrollIntoView({ block: "nearest" });
  }

  #optionsView(options: string[], seat: number, take: (option: number) => void): HTMLElement {
    const legend = make("legend", {}, `Your choice, as seat ${seat}`);
    if (options.length <= MOST_BUTTONS) {
      const buttons = options.map((text, at) => button(text, () => take(at), "main"));
      return make("fieldset", {}, legend, row(...buttons));
    }
    const list = labelledSelect(
      "Option",
      options.map((text, at) => [`${at}`, text]),
      "0",
    );
    const choose = button(
      "Choose",
      () => take(Number(list.querySelector("select")?.value)),
      "main",
    );
    return make("fieldset", {}, legend, row(list, choose));
  }

  #seedView(seed: string): HTMLElement {
    return make("p", { className: "method" }, `Seed: ${seed}.`);
  }

  /** The game, if there is one. What went wrong is shown either way. */
  #toldBy(outcome: Outcome<Told> | undefined): Told | undefined {
    if (outcome && "answer" in outcome) {
      const { paragraphs, fault } = outcome.answer;
      this.#paragraphs = paragraphs;
      this.#prompt.replaceChildren(...(fault ? [faultView(fault)] : []));
      return outcome.answer;
    }
    if (outcome) {
      // Only solving best play can be too much here, and the engine's advice is for the odds.
      const isTooLarge =
        "fault" in outcome && (outcome.fault.kind === "memory" || outcome.fault.mentionsSimulation);
      this.#prompt.replaceChildren(
        isTooLarge
          ? faultView({ ...outcome.fault, kind: "limit", notes: [], hint: SEARCH })
          : failureView(outcome),
      );
      reveal(this.#prompt, true);
    }
    return undefined;
  }

  #step(count: number): void {
    const all = this.#paragraphs;
    this.#shown = Math.min(Math.max(2, count), all.length);
    const shown = all.slice(Math.max(0, this.#shown - MOST_SHOWN), this.#shown);
    this.#story.replaceChildren(...shown.map((text) => make("p", {}, text)));
    this.#story.scrollTop = this.#story.scrollHeight;
    // They stay focusable, so that the keyboard does not lose its place.
    byId("sample-back").ariaDisabled = String(this.#shown <= 2);
    for (const id of ["sample-next", "sample-end"]) {
      byId(id).ariaDisabled = String(this.#shown === all.length);
    }
  }
}
