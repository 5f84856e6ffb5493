// The ways to a new draw: from the form, or from the last draw.

import type { Host } from "../documents/tool";
import type { Outcome } from "../engine/runner";
import type { DealForm, Drawn, Preview } from "../engine/types";
import type { Fields } from "../saved/fields";
import { byId } from "../ui/dom";
import { freshSeed } from "../ui/form";
import { announce, failureView, notifyLastingly } from "../ui/messages";
import { reveal } from "../ui/scroll";
import { AWAY, type Cell, editsFor, itemsOf } from "./cells";
import { formOf } from "./fields";
import type { Secrecy } from "./secrecy";
import type { Session } from "./session";
import type { MendFrom } from "./steps";

const ANEW = "Draw anew? Any links that you have sent will no longer hold.";
const NEXT =
  "Draw the next round? This one becomes history, and everyone gets a link for the new one.";

/** A draw, and what the sheet is with it. */
interface PreviewedDraw {
  seed: string;
  drawn: Drawn;
  preview: Preview;
}

export class Draws {
  readonly #session: Session;
  readonly #secrecy: Secrecy;
  readonly #host: Host;
  readonly #from: MendFrom;

  constructor(session: Session, secrecy: Secrecy, host: Host, from: MendFrom) {
    [this.#session, this.#secrecy, this.#host, this.#from] = [session, secrecy, host, from];
  }

  /** What the form's button says. */
  async draw(): Promise<void> {
    const session = this.#session;
    if (!(await session.refresh())) {
      return;
    }
    const { now, last, isCurrent } = session.state;
    if (now.filled === "unasked" && session.preview?.table?.filledRounds.length) {
      byId("deal-above").querySelector("button")?.focus();
      reveal(byId("deal-above"), true);
    } else if (now.filled === "mended" && last?.job === now.job) {
      await (isCurrent ? reveal(byId("deal-result"), true) : this.mend());
    } else if (this.#isAgreed(ANEW)) {
      await this.#attempt({}, session.isOut);
    } else {
      await session.keepDraw();
    }
  }

  /** After a repair the sheet is full, so its rounds are emptied first. */
  async drawAgain(): Promise<void> {
    const session = this.#session;
    if (session.state.now.filled !== "mended") {
      return this.draw();
    }
    const [isFresh, { cells, drawn, state }] = [await session.refresh(), session];
    if (isFresh && cells && drawn && this.#isAgreed(ANEW)) {
      const emptied = ({ fixed }: Cell, round: number): string =>
        round < cells.table.history || fixed === AWAY ? fixed : "";
      // The cells may be all that names the items.
      const items: Fields =
        state.now.job === "rota" && !state.now.items.trim() ? { items: itemsOf(drawn) } : {};
      await this.#attempt(
        { filled: "fixed", edits: JSON.stringify(editsFor(cells, emptied)), ...items },
        true,
      );
    }
  }

  async mend(): Promise<void> {
    await this.#fromTable(({ standing }) => standing, { filled: "mended" }, false);
  }

  /** The sheet keeps the last draw as history. A secret one keeps its document too, for its links. */
  async nextRound(): Promise<void> {
    if (this.#isAgreed(NEXT)) {
      const text = ({ standing, dealt }: Cell): string => standing || (dealt === AWAY ? AWAY : "");
      await this.#fromTable(
        text,
        { filled: "history", from: "", rounds: "" },
        this.#session.state.isSecret,
      );
    }
  }

  /** The fields as they stand, with the cells that the table shows. */
  get table(): DealForm {
    const { cells, state } = this.#session;
    return {
      ...state.now,
      ...(cells ? { edits: editsFor(cells, ({ standing }) => standing) } : {}),
    };
  }

  #isAgreed(question: string): boolean {
    const { last, isSecret } = this.#session.state;
    return !last || !isSecret || confirm(question);
  }

  /** Writes that `text` of each cell into the sheet, and draws from there with these fields. */
  async #fromTable(
    text: (cell: Cell, round: number) => string,
    fields: Fields,
    branches: boolean,
  ): Promise<void> {
    const session = this.#session;
    if (!(await session.refresh())) {
      return;
    }
    const { cells, drawn, preview, state } = session;
    if (!cells || !drawn) {
      return session.fail(
        failureView(preview?.fault ? { fault: preview.fault } : { stopped: true }),
      );
    }
    const form = { ...state.now, edits: editsFor(cells, text), rounds: "", mostRounds: false };
    const outcome = await session.task.run("rewrite", [
      form,
      { cells: cells.table.headings.length },
    ]);
    if (outcome && "answer" in outcome) {
      const from: Fields = fields.filled === "mended" ? { from: this.#from.value } : {};
      const sheet = { players: outcome.answer, edits: "[]", mostRounds: false };
      await this.#attempt({ ...fields, ...from, ...sheet }, branches);
    } else if (outcome) {
      session.fail(failureView(outcome), true);
    }
  }

  /** The form takes the `changes` only if they give a draw. If it `branches`, the last draw keeps its document. */
  async #attempt(changes: Fields, branches: boolean): Promise<void> {
    const session = this.#session;
    const { state } = session;
    const form = formOf({ ...state.form.read(), ...changes });
    const hadFocus = byId("deal-result").contains(document.activeElement);
    const outcome = await this.#dealAndPreview(form);
    if (outcome && "answer" in outcome) {
      this.#commit(changes, outcome.answer, branches);
      if (hadFocus && !byId("deal-result").contains(document.activeElement)) {
        byId("deal-result").focus({ preventScroll: true });
      }
    } else if (outcome) {
      session.fail(failureView(outcome), "players" in changes && form.filled !== "history");
    }
  }

  async #dealAndPreview(form: DealForm): Promise<Outcome<PreviewedDraw> | undefined> {
    const [{ task }, seed] = [this.#session, form.seed.trim() || freshSeed()];
    const dealt = await task.run("deal", { ...form, seed });
    if (!dealt || !("answer" in dealt)) {
      return dealt;
    }
    const drawn = dealt.answer;
    // `DealState.mended` is about to make the same change to the form.
    const after = form.filled === "mended" ? { ...form, players: drawn.csv, edits: [] } : form;
    const read = await task.run("preview", [after, drawn.headings.length]);
    return read && "answer" in read ? { answer: { seed, drawn, preview: read.answer } } : read;
  }

  #commit(changes: Fields, { seed, drawn, preview }: PreviewedDraw, branches: boolean): void {
    const session = this.#session;
    const { state } = session;
    const [before, hadDraw] = [state.read(), state.last !== undefined];
    if (hadDraw && branches) {
      this.#host.branch(this.#host.name);
    }
    state.form.change(changes);
    const isMended = state.now.filled === "mended";
    if (isMended) {
      state.mended(seed, session.toTellOf(drawn), drawn.csv);
    } else {
      state.drew(seed, []);
    }
    if (before.players !== state.form.text("players")) {
      this.#secrecy.cover();
    }
    session.isOut = isMended;
    this.#from.reset();
    session.saveDraw(drawn, preview);
    if (hadDraw && branches) {
      notifyLastingly("This draw is a new document. The one before is kept under “Your deals”.");
    } else if (hadDraw) {
      session.offerUndo(before, "This has taken the place of the last draw.", "Bring that back");
    }
    announce("The deal is drawn.");
    reveal(byId("deal-result"), true);
  }
}
