// The deal tab: it puts the parts together, and hears the form.

import type { Host, Tool } from "../documents/tool";
import type { Fields } from "../saved/fields";
import { byId } from "../ui/dom";
import { Form } from "../ui/form";
import { reveal } from "../ui/scroll";
import { AWAY } from "./cells";
import { showColumns } from "./columns";
import { Draws } from "./draws";
import { type Edit, NO_SHEET } from "./fields";
import { SheetOpener } from "./open";
import { PeopleTable } from "./people";
import { Queries } from "./queries";
import { Secrecy } from "./secrecy";
import { Session } from "./session";
import { DealState } from "./state";
import { MendFrom } from "./steps";
import { DealTable } from "./table";
import { DealView } from "./view";

export class DealTab implements Tool {
  readonly #form = new Form("deal-form", () => this.#draws.draw());
  readonly #state = new DealState(this.#form);
  readonly #secrecy = new Secrecy(this.#state);
  readonly #from = new MendFrom();
  readonly #host: Host;
  readonly #session: Session;
  readonly #draws: Draws;
  readonly #opener: SheetOpener;
  readonly #queries: Queries;
  readonly #people: PeopleTable;
  readonly #table: DealTable;
  readonly #view: DealView;
  /** The text of the players before the latest change. */
  #players = "";

  constructor(host: Host) {
    const [state, secrecy, from] = [this.#state, this.#secrecy, this.#from];
    const session = new Session(state, host, {
      showStatus: () => this.#showStatus(),
      showAll: () => this.#showAll(),
    });
    const draws = new Draws(session, secrecy, host, from);
    [this.#host, this.#session, this.#draws] = [host, session, draws];
    const undoably = async (notice: string, change: () => unknown): Promise<void> => {
      const before = state.read();
      await change();
      session.change({});
      session.offerUndo(before, notice, "Undo");
    };
    this.#opener = new SheetOpener(host, () => this.#form.read());
    this.#queries = new Queries(
      session.task,
      secrecy,
      () => state.now,
      () => draws.table,
    );
    this.#people = new PeopleTable({
      rewrite: (rewrite) => session.rewrite(rewrite),
      remove: (row, name) =>
        undoably(`${name} is removed.`, () => session.rewrite({ without: row })),
      leaving: (names) => this.#setLeaving(names),
    });
    this.#table = new DealTable(
      byId("deal-table"),
      () =>
        session.cells && {
          ...session.cells,
          isCurrent: state.isCurrent && !!session.drawn,
          isSecret: state.isSecret,
          isMended: state.now.filled === "mended",
        },
      (edits) => {
        this.#form.change({ edits: JSON.stringify(edits) });
        session.save();
      },
    );
    this.#view = new DealView(
      { session, secrecy, from, host },
      {
        answered: (filled) => {
          session.change({ filled, ...(filled === "mended" ? { from: from.value } : {}) });
          draws.draw();
        },
        clearEdits: () =>
          undoably("Your changes to cells are gone.", () => this.#form.change({ edits: "[]" })),
        goBack: () => undoably("Your changes since the draw are gone.", () => state.goBack()),
        drawAgain: () => draws.drawAgain(),
        nextRound: () => draws.nextRound(),
        mend: () => draws.mend(),
      },
    );
    this.#form.element.oninput = ({ target }) => this.#typed((target as HTMLInputElement).name);
  }

  read(): Fields {
    return this.#state.read();
  }

  write(fields: Fields): void {
    this.#session.reset();
    this.#opener.clear();
    this.#queries.clear();
    this.#from.reset();
    this.#state.write(fields);
    this.#secrecy.cover();
    this.#showAll();
    // No field that shapes the deal is to be out of sight.
    for (const details of this.#form.element.querySelectorAll("details")) {
      const isSet = (control: HTMLInputElement): boolean => control.value !== "";
      details.open = [...details.querySelectorAll<HTMLInputElement>("[name]")].some(isSet);
    }
  }

  blank(): Fields {
    const { job } = this.#state.now;
    return { job, secret: job === "santa" };
  }

  isEmpty(): boolean {
    const { players, items, last } = this.read();
    return !players && !items && !last;
  }

  link(): { fields: Fields; caution?: string } {
    const { last, ...fields } = this.read();
    this.#session.isOut = true;
    if (this.#state.isSecret && this.#secrecy.isAtStake && !last) {
      return {
        fields,
        caution:
          "Whoever has it can see the whole secret draw. Send each person their own link instead.",
      };
    }
    return {
      fields,
      caution: last
        ? "It holds the sheet as it is now, with any secrets in it, but not the last draw."
        : undefined,
    };
  }

  async run(isAsked: boolean): Promise<void> {
    const isFresh = await this.#session.refresh();
    if (isAsked && this.#state.now.players !== "") {
      reveal(byId("deal-result"), true);
    }
    // The page may have been left just after a change.
    if (isFresh) {
      await this.#session.keepDraw();
    }
  }

  #typed(name: string): void {
    const { players, job } = this.#state.now;
    const retyped = name === "players" ? this.#host.retyped(this.#players, players) : undefined;
    if (retyped !== undefined) {
      // Other people are another deal, which this one's draw and pins are no part of.
      this.#session.reset();
      this.#state.write(retyped === "branched" ? { ...this.#form.read(), ...NO_SHEET } : retyped);
    }
    if (name === "players") {
      this.#secrecy.uncover();
    } else if (name === "job" && (job === "santa" || !this.#secrecy.isAtStake)) {
      this.#form.change({ secret: job === "santa" });
    } else if (name === "from") {
      this.#from.reset();
    }
    if (name === "job" && this.#state.now.filled === "mended" && this.#state.last?.job !== job) {
      this.#form.change({ filled: "unasked" });
    }
    if (name === "secret" || name === "job") {
      // Its summary is worded for one or the other.
      this.#session.drawn = undefined;
      this.#showAll();
    }
    this.#session.change({});
  }

  /** A repair has written a leaver's absence into the sheet, which must go if they come back. */
  #setLeaving(names: string[]): void {
    const [{ leaving, edits }, table] = [this.#state.now, this.#session.preview?.table];
    const cleared = leaving
      .filter((name) => !names.includes(name))
      .flatMap((name) => {
        const row = table?.given[table.players.indexOf(name)] ?? [];
        const first = Math.max(row.findLastIndex((cell) => cell !== AWAY) + 1, table?.history ?? 0);
        return row.slice(first).map((_, at): Edit => [name, first + at, ""]);
      });
    this.#session.change({
      leaving: JSON.stringify(names),
      edits: JSON.stringify([...edits, ...cleared]),
    });
  }

  #showStatus(): void {
    this.#players = this.#form.text("players");
    this.#queries.clear();
    this.#view.show();
  }

  #showAll(): void {
    const { preview, drawn } = this.#session;
    const { leaving, columns } = this.#state.now;
    const { table, fault, people = null } = preview ?? {};
    const filled = table?.players.filter((_, at) => table.given[at]?.some(Boolean));
    const withCells = new Set([...(filled ?? []), ...(drawn?.players ?? [])]);
    this.#secrecy.show(preview);
    this.#people.show(
      people,
      leaving,
      (name) => withCells.has(name) || (!table && !!preview?.hasCells),
    );
    showColumns(
      preview?.columns ?? [],
      columns,
      (heading) => !table?.filledRounds.includes(heading) || this.#secrecy.mayReread(heading),
      (roles) => this.#session.change({ columns: JSON.stringify(roles) }),
    );
    const advice = [fault?.hint, ...(fault?.notes ?? [])].join();
    byId<HTMLDetailsElement>("columns").open ||= advice.includes("“Columns”");
    this.#players = this.#form.text("players");
    this.#view.show();
    this.#table.show();
  }
}
