// The deal tab.

import type { Host, Tool } from "../documents/tool";
import { Runner } from "../engine/runner";
import type { DealForm, Drawn, Filled, Rewrite } from "../engine/types";
import { type Fields, replaces } from "../saved/fields";
import { button, byId } from "../ui/dom";
import { Debounce, Form, freshSeed } from "../ui/form";
import { announce, failureView, notify } from "../ui/messages";
import { reveal } from "../ui/scroll";
import { Task } from "../ui/task";
import { showColumns } from "./columns";
import { NO_SHEET } from "./fields";
import { SheetOpener } from "./open";
import { Handout } from "./outcome";
import { PeopleTable } from "./people";
import { Queries } from "./queries";
import { Secrecy } from "./secrecy";
import { DealState } from "./state";
import { DealTable, type Sources } from "./table";
import { DealView, type Shown } from "./view";

const PREVIEW_PAUSE_MS = 250;
const REPLACE =
  "Draw anew? The secret draw that you have made will be lost, and any links that you have sent will be wrong.";

export class DealTab implements Tool {
  readonly #host: Host;
  readonly #form = new Form("deal-form", () => this.#draw());
  readonly #state = new DealState(this.#form);
  readonly #secrecy = new Secrecy(this.#state);
  readonly #task = new Task("rest", byId("deal-progress"));
  /** Each has a worker of its own, so that neither stops a draw or the other. */
  readonly #previewer = new Runner("rest");
  readonly #rewriter = new Runner("rest");
  readonly #soon = new Debounce(() => this.#refresh(), PREVIEW_PAUSE_MS);
  readonly #opener: SheetOpener;
  readonly #table = new DealTable(
    byId("deal-table"),
    () => this.#sources(),
    (edits) => {
      this.#state.edits = edits;
      this.#changed();
    },
  );
  readonly #people = new PeopleTable({
    rewrite: (rewrite) => this.#rewrite(rewrite),
    leaving: (names) => this.#change({ leaving: JSON.stringify(names) }),
  });
  readonly #queries = new Queries(
    this.#task,
    () => this.#state.now,
    (views) => this.#secrecy.guarded(views),
  );
  readonly #view = new DealView(this.#state, this.#secrecy, {
    answered: (filled) => this.#answer(filled),
    clearEdits: () =>
      this.#undoably("Your changes to cells are undone.", () => this.#form.change({ edits: "[]" })),
    goBack: () =>
      this.#undoably("Your changes since the draw are undone.", () => this.#state.goBack()),
    drawAgain: () => this.#draw(),
    nextRound: () => this.#carryOn({ filled: "history", from: "", rounds: "" }),
    mend: (from) => this.#carryOn({ filled: "mended", from }),
    handout: (drawn) => {
      const { last } = this.#state;
      return last && new Handout(drawn, last, this.#task, this.#host.name);
    },
  });
  #shown: Shown = { preview: undefined, drawn: undefined, failure: undefined };
  /** The text of the players before the latest change. */
  #players = "";
  /** Each rewrite starts from the text that the one before gave. */
  #rewrites: Promise<void> = Promise.resolve();

  constructor(host: Host) {
    this.#host = host;
    this.#opener = new SheetOpener(host, () => this.#form.read());
    this.#form.element.oninput = ({ target }) => this.#typed((target as HTMLInputElement).name);
    byId("deal-table").onkeydown = ({ key, target }) => {
      if (key === "Enter" && target instanceof HTMLInputElement) {
        this.#draw();
      }
    };
  }

  read(): Fields {
    return this.#state.read();
  }

  write(fields: Fields): void {
    this.#task.discard();
    this.#previewer.stop();
    this.#opener.clear();
    this.#queries.clear();
    this.#state.write(fields);
    this.#players = this.#form.text("players");
    this.#shown = { preview: undefined, drawn: undefined, failure: undefined };
    this.#secrecy.cover();
    this.#showAll();
    // No field that shapes the deal is to be out of sight.
    for (const details of this.#form.element.querySelectorAll("details")) {
      const isSet = (control: HTMLInputElement): boolean =>
        control.type === "checkbox" ? control.checked : control.value !== "";
      details.open = [...details.querySelectorAll<HTMLInputElement>("[name]")].some(isSet);
    }
  }

  blank(): Fields {
    const { job } = this.#state.now;
    return { job, secret: job === "santa" };
  }

  link(): { fields: Fields; caution?: string } {
    const { last, ...fields } = this.read();
    const isTelling = this.#state.isSecret && this.#secrecy.isAtStake;
    const caution = isTelling
      ? "Whoever has it can see the whole secret draw. Send each person their own link instead."
      : last
        ? "It holds what is filled in now, without the last draw."
        : undefined;
    return { fields, caution };
  }

  async run(isAsked: boolean): Promise<void> {
    await this.#refresh();
    if (isAsked && this.#state.now.players !== "") {
      reveal(byId("deal-result"), true);
    }
  }

  #typed(name: string): void {
    const { players, job } = this.#state.now;
    if (name === "players") {
      // Other people are another deal, which this one's draw and pins are no part of.
      if (replaces(this.#players, players)) {
        this.#host.branch();
        this.#state.forgetDraw();
        this.#form.change(NO_SHEET);
        this.#shown.drawn = undefined;
      }
      this.#secrecy.uncover();
    } else if (name === "job" && (job === "santa" || !this.#secrecy.isAtStake)) {
      this.#form.change({ secret: job === "santa" });
    }
    if (name === "secret" || name === "job") {
      // Its summary is worded for one or the other.
      this.#shown.drawn = undefined;
      this.#secrecy.show();
      this.#table.show();
    }
    this.#change({});
  }

  #change(fields: Fields): void {
    this.#form.change(fields);
    this.#changed();
    this.#soon.start();
  }

  /** Saves, and stops whatever was being worked out from the fields as they were. */
  #changed(): void {
    this.#players = this.#form.text("players");
    this.#task.discard();
    this.#queries.clear();
    this.#shown.failure = undefined;
    this.#host.changed();
    this.#view.show(this.#shown);
  }

  #undoably(notice: string, change: () => void): void {
    const before = this.#form.read();
    change();
    this.#change({});
    notify(
      notice,
      button("Bring them back", () => this.#change(before)),
    );
  }

  #rewrite(rewrite: Rewrite): void {
    this.#rewrites = this.#rewrites.then(async () => {
      const form = this.#state.now;
      const outcome = await this.#rewriter.run("rewrite", [form, rewrite]);
      if ("answer" in outcome && form.players === this.#state.now.players) {
        this.#change({ players: outcome.answer });
      } else if ("fault" in outcome) {
        this.#fail(failureView(outcome));
      }
    });
  }

  #sources(): Sources | undefined {
    const { preview, drawn } = this.#shown;
    const { now, isCurrent, isSecret } = this.#state;
    const table = preview?.table;
    return table
      ? { table, edits: now.edits, drawn, isCurrent: isCurrent && !!drawn, isSecret }
      : undefined;
  }

  #showAll(): void {
    const { preview, drawn } = this.#shown;
    const { leaving, columns } = this.#state.now;
    const filled = preview?.table?.players.filter((_, at) =>
      preview.table?.given[at]?.some(Boolean),
    );
    const withCells = new Set([...(filled ?? []), ...(drawn?.players ?? [])]);
    this.#secrecy.show(preview);
    this.#people.show(
      preview?.people ?? null,
      leaving,
      (name) => withCells.has(name) || (!filled && !!preview?.hasCells),
    );
    showColumns(preview?.columns ?? [], columns, (roles) =>
      this.#change({ columns: JSON.stringify(roles) }),
    );
    const advice = [preview?.fault?.hint, ...(preview?.fault?.notes ?? [])].join();
    byId<HTMLDetailsElement>("columns").open ||= advice.includes("“Columns”");
    this.#view.show(this.#shown);
    this.#table.show();
  }

  /** Brings back the last draw, and reads the fields as they stand. Gives whether they still do. */
  async #refresh(): Promise<boolean> {
    this.#soon.cancel();
    const [{ last }, shown] = [this.#state, this.#shown];
    if (last && !shown.drawn) {
      const outcome = await this.#task.run("deal", last);
      if (outcome === undefined) {
        return false;
      }
      Object.assign(
        shown,
        "answer" in outcome ? { drawn: outcome.answer } : { failure: failureView(outcome) },
      );
    }
    const { now } = this.#state;
    const outcome = await this.#previewer.run("preview", [now, shown.drawn?.headings.length ?? 0]);
    if ("stopped" in outcome) {
      return false;
    }
    Object.assign(
      shown,
      "answer" in outcome ? { preview: outcome.answer } : { failure: failureView(outcome) },
    );
    this.#showAll();
    return JSON.stringify(now) === JSON.stringify(this.#state.now);
  }

  #answer(filled: Filled): void {
    const { job, from } = this.#state.now;
    // Of several years of Secret Santa, only the last can still be under way.
    const table = this.#shown.preview?.table;
    const isOneOfMany = filled === "mended" && job === "santa" && from === "";
    const years = table?.filled.filter((heading) => /\b\d{4}$/.test(heading)).sort() ?? [];
    this.#change({
      filled,
      ...(isOneOfMany && years.length > 1 ? { from: years.at(-1) ?? "" } : {}),
    });
    this.#draw();
  }

  /** Writes the last draw into the sheet, and draws from there with these fields. */
  async #carryOn(fields: Fields & { filled: Filled }): Promise<void> {
    await this.#rewrites;
    const [{ drawn }, { last, now }] = [this.#shown, this.#state];
    if (!drawn || !last) {
      return;
    }
    const cells = { edits: this.#state.cellsOf(drawn), filled: last.filled, from: last.from };
    const form: DealForm = { ...now, ...cells, rounds: "", mostRounds: false };
    const outcome = await this.#task.run("rewrite", [form, { cells: drawn.headings.length }]);
    if (outcome && "answer" in outcome) {
      if (fields.filled === "history") {
        this.#host.branch(this.#host.name);
      }
      this.#state.forgetDraw();
      this.#shown.drawn = undefined;
      const from =
        fields.from === drawn.headings[0] && drawn.headings.length === 1 ? "" : fields.from;
      this.#form.change({
        ...fields,
        from: from ?? "",
        players: outcome.answer,
        edits: "[]",
        mostRounds: false,
      });
      this.#secrecy.cover();
      this.#changed();
      await this.#draw();
    } else if (outcome) {
      this.#fail(failureView(outcome));
    }
  }

  async #draw(): Promise<void> {
    const hadFocus = byId("deal-result").contains(document.activeElement);
    await this.#rewrites;
    if (!(await this.#refresh())) {
      return;
    }
    if (this.#view.isAsking(this.#shown.preview)) {
      byId("deal-above").querySelector("button")?.focus();
      return reveal(byId("deal-above"), true);
    }
    const { now, last, isSecret } = this.#state;
    if (last && isSecret && !confirm(REPLACE)) {
      return;
    }
    const seed = now.seed.trim() || freshSeed();
    const outcome = await this.#task.run("deal", { ...now, seed });
    if (outcome && "answer" in outcome) {
      await this.#drew(seed, outcome.answer);
      if (hadFocus && !byId("deal-result").contains(document.activeElement)) {
        byId("deal-result").focus({ preventScroll: true });
      }
    } else if (outcome) {
      this.#fail(failureView(outcome));
    }
  }

  async #drew(seed: string, drawn: Drawn): Promise<void> {
    this.#state.drew(seed);
    this.#shown.drawn = drawn;
    this.#changed();
    this.#showAll();
    announce("The deal is drawn.");
    // The solver may have added rounds.
    if (drawn.headings.length !== this.#shown.preview?.table?.headings.length) {
      await this.#refresh();
    }
    reveal(byId("deal-result"), true);
  }

  #fail(failure: HTMLElement): void {
    this.#shown.failure = failure;
    this.#view.show(this.#shown);
    reveal(byId("deal-above"), true);
  }
}
