// What is known of the open deal: its document, and what the engine has made of that.

import type { Host } from "../documents/tool";
import { Runner } from "../engine/runner";
import type { DealForm, Drawn, Preview, Rewrite } from "../engine/types";
import type { Fields } from "../saved/fields";
import { button, byId } from "../ui/dom";
import { Debounce } from "../ui/form";
import { failureView, notify } from "../ui/messages";
import { reveal } from "../ui/scroll";
import { Task } from "../ui/task";
import type { Sources } from "./cells";
import { areAlike, changedFor, renaming } from "./changes";
import type { DealState } from "./state";

const PREVIEW_PAUSE_MS = 250;

export interface Screen {
  /** All but the tables, which may be in use. */
  showStatus(): void;
  showAll(): void;
}

export class Session {
  readonly state: DealState;
  readonly task = new Task("rest", byId("deal-progress"));
  preview: Preview | undefined;
  /** The last draw. */
  drawn: Drawn | undefined;
  /** Whether it may have gone out: it was not made just now, or something of it has left the page. */
  isOut = false;
  /** Why the latest attempt gave no draw, and whether that may tell of the last one. */
  failure: { view: HTMLElement; isOfLastDraw: boolean } | undefined;
  readonly #host: Host;
  readonly #screen: Screen;
  /** Each has a worker of its own, so that neither stops a draw or the other. */
  readonly #previewer = new Runner("rest");
  readonly #rewriter = new Runner("rest");
  readonly #soon = new Debounce(
    async () => this.#waiting === 0 && (await this.refresh()) && this.keepDraw(),
    PREVIEW_PAUSE_MS,
  );
  /** Each rewrite starts from the text that the one before gave. */
  #rewrites: Promise<void> = Promise.resolve();
  /** How many refreshes wait for the rewrites. A debounced one would cancel them, and lose a Draw. */
  #waiting = 0;

  constructor(state: DealState, host: Host, screen: Screen) {
    [this.state, this.#host, this.#screen] = [state, host, screen];
  }

  get cells(): Sources | undefined {
    const table = this.preview?.table;
    const { now, last } = this.state;
    // Those of a repair are in the sheet by now.
    const drawnEdits = last && last.filled !== "mended" ? last.edits : [];
    return table ? { table, edits: now.edits, drawn: this.drawn, drawnEdits } : undefined;
  }

  /** For another document. */
  reset(): void {
    this.task.discard();
    this.#previewer.stop();
    this.preview = this.drawn = this.failure = undefined;
    this.isOut = true;
  }

  /** Saves, and stops whatever was being worked out from the fields as they were. */
  save(): void {
    this.task.discard();
    this.failure = undefined;
    this.#host.changed();
    this.#screen.showStatus();
  }

  /** The two come together, so that no control works on the sheet from before the draw. */
  saveDraw(drawn: Drawn, preview: Preview): void {
    // A preview that is under way is of the sheet from before.
    this.#previewer.stop();
    [this.drawn, this.preview] = [drawn, preview];
    this.save();
    this.#screen.showAll();
  }

  change(fields: Fields): void {
    this.state.form.change(fields);
    this.save();
    this.#soon.start();
  }

  /** Offers to go back to the document as it was `before`. */
  offerUndo(before: Fields, notice: string, label: string): void {
    const undo = (): void => {
      this.state.write(before);
      [this.drawn, this.isOut] = [undefined, true];
      this.change({});
    };
    notify(notice, button(label, undo));
  }

  fail(view: HTMLElement, isOfLastDraw = false): void {
    this.failure = { view, isOfLastDraw };
    this.#screen.showAll();
    reveal(byId("deal-above"), true);
  }

  rewrite(rewrite: Rewrite): Promise<void> {
    this.#rewrites = this.#rewrites.then(async () => {
      const form = this.state.now;
      const outcome = await this.#rewriter.run("rewrite", [form, rewrite]);
      // Another document may have been opened meanwhile.
      if ("answer" in outcome && form.players === this.state.now.players) {
        this.change({ players: outcome.answer });
      } else if ("fault" in outcome) {
        this.fail(failureView(outcome));
      }
    });
    return this.#rewrites;
  }

  /** Something of the draw has left the page, for those whom `reaches` picks. */
  sent(reaches: (name: string) => boolean): void {
    this.isOut = true;
    if (this.state.toTell.some(reaches)) {
      this.state.toTell = this.state.toTell.filter((name) => !reaches(name));
      this.#host.changed();
    }
  }

  /** Those who are still to be told, if `drawn` is a change to the last draw and no new one. */
  toTellOf(drawn: Drawn): string[] {
    const changed = this.drawn
      ? changedFor(this.drawn, drawn)
      : drawn.players.filter((_, at) => drawn.toTell?.[at]);
    const all = new Set([...this.state.toTell, ...changed]);
    return drawn.players.filter((name) => all.has(name));
  }

  /** Brings back the last draw, and reads the fields as they stand. Gives whether they still do. */
  async refresh(): Promise<boolean> {
    this.#waiting++;
    await this.#rewrites;
    this.#waiting--;
    this.#soon.cancel();
    const { last } = this.state;
    if (last && !this.drawn) {
      const outcome = await this.task.run("deal", last);
      if (outcome === undefined) {
        return false;
      }
      if ("answer" in outcome) {
        this.drawn = outcome.answer;
      } else {
        this.failure = { view: failureView(outcome), isOfLastDraw: true };
      }
    }
    const { now } = this.state;
    const outcome = await this.#previewer.run("preview", [now, this.drawn?.headings.length ?? 0]);
    const stands = this.#stands(now);
    if ("answer" in outcome) {
      this.#followRenaming(outcome.answer);
      this.preview = outcome.answer;
    } else if ("fault" in outcome) {
      this.failure = { view: failureView(outcome), isOfLastDraw: false };
    } else {
      return false;
    }
    this.#screen.showAll();
    return stands;
  }

  #stands(form: DealForm): boolean {
    return JSON.stringify(form) === JSON.stringify(this.state.now);
  }

  /** Cells are fixed by name, and putting a name right must not lose them. */
  #followRenaming({ table }: Preview): void {
    const [old, now] = renaming(this.preview?.table?.players ?? [], table?.players ?? []) ?? [];
    const { edits, leaving } = this.state.now;
    if (now && (edits.some(([name]) => name === old) || leaving.some((name) => name === old))) {
      const renamed = (name: string): string => (name === old ? now : name);
      this.state.form.change({
        edits: JSON.stringify(edits.map(([name, ...rest]) => [renamed(name), ...rest])),
        leaving: JSON.stringify(leaving.map(renamed)),
      });
      this.#host.changed();
    }
  }

  /** A change such as a wish, a date or a spelling leaves the seed its deal, which then still stands. */
  async keepDraw(): Promise<void> {
    const [{ now, last, isCurrent }, before] = [this.state, this.drawn];
    const isSeedFree = now.seed.trim() === "" || now.seed.trim() === last?.seed;
    if (
      !last ||
      !before ||
      isCurrent ||
      !isSeedFree ||
      now.job !== last.job ||
      now.filled !== last.filled ||
      now.filled === "mended"
    ) {
      return;
    }
    const outcome = await this.#previewer.run("deal", { ...now, seed: last.seed });
    if (
      "answer" in outcome &&
      this.#stands(now) &&
      this.drawn === before &&
      areAlike(before, outcome.answer)
    ) {
      this.state.drew(last.seed, this.isOut ? this.toTellOf(outcome.answer) : []);
      this.drawn = outcome.answer;
      this.#host.changed();
      this.#screen.showAll();
    }
  }
}
