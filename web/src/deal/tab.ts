// The deal tab.

import {
  byId,
  download,
  faultView,
  freshSeed,
  make,
  onFile,
  readFields,
  sentence,
  writeFields,
} from "../dom";
import type { DealForm, DealTable, Drawn, Edit, Fields } from "../protocol";
import type { Outcome } from "../runner";
import { keep, kept } from "../saved";
import type { Tab } from "../tab";
import { stoppedView, Task } from "../task";
import { revealView } from "./reveal";
import { tableView } from "./table";

const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
/** Without it, Excel reads UTF-8 as another encoding. */
const BYTE_ORDER_MARK = "\ufeff";

/** The latest deal that was drawn is kept, since people may have been told of it. */
const LAST_DRAW = "deal.drawn";

/** A link can hold anything, so whatever is no edit is left out. */
function editsIn(text: string): Edit[] {
  const isEdit = (edit: unknown): edit is Edit =>
    Array.isArray(edit) && edit.map((part) => typeof part).join() === "string,number,string";
  try {
    return JSON.parse(text).filter(isEdit);
  } catch {
    return [];
  }
}

export class DealTab implements Tab {
  readonly #form = byId<HTMLFormElement>("deal-form");
  readonly #secret = byId<HTMLInputElement>("secret");
  readonly #result = byId("deal-result");
  readonly #task = new Task("rest", byId("deal-progress"));
  readonly #changed: () => void;
  #edits: Edit[] = [];
  /** The seed of the deal on screen, while nothing has changed since. It brings that deal back. */
  #drawnSeed = "";
  #table: DealTable | undefined;

  constructor(changed: () => void) {
    this.#changed = changed;
    this.#form.oninput = ({ target }) => {
      if (target === this.#secret) {
        changed();
        if (this.#table?.drawn && this.#drawnSeed) {
          keep(LAST_DRAW, "deal", this.read());
        }
        this.#showTable();
      } else {
        // Changes to cells belong to the sheet that they were made in.
        if (target === byId("players")) {
          this.#edits = [];
        }
        this.#outdate();
      }
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#draw();
    };
    onFile("open-sheet", "sheet-file", (file) => this.#open(file));
    this.#result.onkeydown = ({ key, target }) => {
      if (key === "Enter" && target instanceof HTMLInputElement) {
        this.#draw();
      }
    };
  }

  caution(): string {
    return this.#secret.checked && this.#drawnSeed
      ? "Whoever has it can see the whole secret draw."
      : "";
  }

  read(): Fields {
    return {
      ...readFields(this.#form),
      edits: JSON.stringify(this.#edits),
      drawn: this.#drawnSeed,
    };
  }

  write(fields: Fields): void {
    writeFields(this.#form, fields);
    this.#edits = editsIn(String(fields.edits));
    this.#drawnSeed = String(fields.drawn ?? "");
    this.#showRules();
  }

  run(): void {
    if (this.#drawnSeed === "") {
      this.#show(
        make("p", { className: "quiet" }, "Give the players and the items, and press Draw."),
      );
    } else {
      this.#draw(this.#drawnSeed);
    }
  }

  #showRules(): void {
    const { eachOther } = readFields(this.#form);
    byId("items-field").hidden = eachOther === true;
    byId("circle-rules").hidden = eachOther !== true;
  }

  /** The deal on screen no longer follows from what is filled in. */
  #outdate(): void {
    this.#task.discard();
    this.#drawnSeed = "";
    this.#result.classList.add("outdated");
    this.#showRules();
    this.#changed();
  }

  #show(...views: Node[]): void {
    this.#table = undefined;
    this.#result.classList.remove("outdated");
    this.#result.replaceChildren(...views, ...this.#wayBack(""));
  }

  #wayBack(className: string): HTMLElement[] {
    const last = kept(LAST_DRAW)?.fields;
    const onclick = (): void => {
      this.write(last ?? {});
      this.run();
    };
    return last
      ? [make("button", { type: "button", className, onclick }, "Back to the last draw")]
      : [];
  }

  /** The answer, or nothing once the reason has been shown. */
  #answerOf<Answer>(outcome: Outcome<Answer> | undefined): Answer | undefined {
    if (outcome && !("answer" in outcome)) {
      this.#show("fault" in outcome ? faultView(outcome.fault) : stoppedView());
    }
    return outcome && "answer" in outcome ? outcome.answer : undefined;
  }

  async #open(file: File): Promise<void> {
    const opened = this.#answerOf(await this.#task.run("open", { file }));
    if (opened !== undefined) {
      byId<HTMLTextAreaElement>("players").value = opened.text;
      this.#edits = [];
      this.#outdate();
      this.#show(
        make(
          "p",
          { className: "quiet" },
          `Opened ${file.name}. Check the items and the rules, and press Draw.`,
        ),
        ...opened.notes.map((note) => make("p", { className: "warning" }, ...sentence(note))),
      );
    }
  }

  async #draw(given?: string): Promise<void> {
    const fields = readFields<Omit<DealForm, "edits">>(this.#form);
    const isTold = String(kept(LAST_DRAW)?.fields.secret) === "true";
    if (
      given === undefined &&
      isTold &&
      !confirm("Draw anew? The last secret draw will be lost.")
    ) {
      return;
    }
    const hadFocus = this.#result.contains(document.activeElement);
    const seed = given ?? (fields.seed.trim() || freshSeed());
    const form = { ...fields, seed, edits: this.#edits };
    const table = this.#answerOf(await this.#task.run("deal", form));
    if (table) {
      this.#drawnSeed = seed;
      this.#changed();
      if (table.drawn) {
        keep(LAST_DRAW, "deal", this.read());
      }
      this.#show();
      this.#table = table;
      this.#showTable();
      byId("announcer").textContent = table.drawn ? "The deal is drawn." : "";
      if (hadFocus) {
        this.#result.querySelector<HTMLElement>(".main")?.focus();
      } else if (given === undefined) {
        this.#result.scrollIntoView({ block: "nearest" });
      }
    }
  }

  #showTable(): void {
    if (this.#table === undefined) {
      return;
    }
    const { drawn, fault, players } = this.#table;
    const edited = (edit: Edit): void => {
      const others = this.#edits.filter(
        ([player, round]) => player !== edit[0] || round !== edit[1],
      );
      this.#edits = [...others, edit];
      const row = this.#table?.given[players.indexOf(edit[0])] ?? [];
      row[edit[1]] = edit[2];
      this.#outdate();
    };
    this.#result.replaceChildren(
      ...(fault ? [faultView(fault)] : []),
      ...(drawn?.warnings ?? []).map((warning) =>
        make("p", { className: "warning" }, ...sentence(warning)),
      ),
      ...(this.#secret.checked ? [] : tableView(this.#table, edited)),
      ...(this.#secret.checked && drawn ? revealView(players, drawn.envelopes) : []),
      ...this.#reminders().map((text) => make("p", { className: "method" }, text)),
      make(
        "p",
        { className: "warning if-outdated" },
        "Something has changed. Draw again to bring the deal in line.",
      ),
      make("p", { className: "method summary if-current" }, drawn?.summary ?? ""),
      make("div", { className: "row" }, ...this.#buttons(drawn)),
    );
  }

  /** What shapes the draw, but is easy to overlook. */
  #reminders(): string[] {
    const hasPins = this.#secret.checked && this.#edits.some(([, , text]) => text !== "");
    const hasSeed = String(readFields(this.#form).seed).trim() !== "";
    return [
      ...(hasPins ? ["The cells that you fixed in the table still hold."] : []),
      ...(hasSeed ? ["A seed always gives the same deal. Clear it to get another."] : []),
    ];
  }

  #buttons(drawn: Drawn | undefined): HTMLElement[] {
    const button = (text: string, className: string, onclick: () => void): HTMLElement =>
      make("button", { type: "button", className, onclick }, text);
    const startOver = (): void => {
      this.#edits = [];
      this.#draw();
    };
    const always = [
      button("Draw again", "main", () => this.#draw()),
      ...(this.#edits.length > 0 ? [button("Undo my changes to cells", "", startOver)] : []),
    ];
    if (drawn === undefined) {
      return [...always, ...this.#wayBack("")];
    }
    const asWorkbook = async (): Promise<void> => {
      const outcome = await this.#task.run("workbook", { csv: drawn.csv });
      if (outcome && "answer" in outcome) {
        download("deal.xlsx", outcome.answer, XLSX);
      } else if (outcome && "fault" in outcome) {
        this.#result.append(faultView(outcome.fault));
      }
    };
    return [
      ...always,
      ...this.#wayBack("if-outdated"),
      button("Download CSV", "if-current", () =>
        download("deal.csv", BYTE_ORDER_MARK + drawn.csv, "text/csv"),
      ),
      button("Download XLSX", "if-current", asWorkbook),
    ];
  }
}
