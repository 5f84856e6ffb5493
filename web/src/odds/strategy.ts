// Best play as a table, in which positions can be looked up.

import type { Question } from "../engine/types";
import { gameTitle } from "../saved/titles";
import { button, byId, make, row, table } from "../ui/dom";
import { download } from "../ui/files";
import { Debounce } from "../ui/form";
import { failureView, quiet } from "../ui/messages";
import { reveal } from "../ui/scroll";
import { Task } from "../ui/task";

const MOST_SHOWN = 200;

/** A number must be the whole cell, and other text any part of it. */
function matcher(wanted: string[]): (line: string) => boolean {
  const fits = (cell: string, at: number): boolean => {
    const text = wanted[at] ?? "";
    const areNumbers = text !== "" && [text, cell].every((it) => /^-?\d+$/.test(it));
    return areNumbers ? cell === text : cell.toLowerCase().includes(text);
  };
  return wanted.some(Boolean) ? (line) => line.split("\t").every(fits) : () => true;
}

function lookupView(text: string): HTMLElement[] {
  const lines = text.slice(0, -1).split("\n");
  const headings = lines.shift()?.split("\t") ?? [];
  if (lines.length === 0) {
    return [quiet("no choice is left to best play")];
  }
  const [rows, count] = [make("div"), make("p", { className: "method", role: "status" })];
  const show = (): void => {
    const found = lines.filter(matcher(fields.map(({ value }) => value.trim().toLowerCase())));
    const shown = found.slice(0, MOST_SHOWN).map((line) => line.split("\t"));
    // An empty column would push the option off a narrow screen.
    const used = <Cell>(cells: Cell[]): Cell[] =>
      cells.filter((_, at) => shown.some((row) => row[at]));
    rows.replaceChildren(table(used(headings), shown.map(used), { hasRowHeadings: false }));
    const first = found.length > shown.length ? `The first ${shown.length} of ` : "";
    const noun = found.length === 1 ? "row" : "rows";
    count.textContent = `${first}${found.length.toLocaleString("en")} ${noun}.`;
  };
  const soon = new Debounce(show, 250);
  const fields = headings.map(() =>
    make("input", { className: "short", oninput: () => soon.start() }),
  );
  const labels = fields.map((field, at) => make("label", {}, headings[at] ?? "", field));
  show();
  return [make("fieldset", {}, make("legend", {}, "Look up"), row(...labels)), rows, count];
}

export class StrategyTable {
  readonly #task = new Task("odds", byId("strategy-progress"));
  readonly #place = byId("strategy-table");

  /** `question` gives what is to be solved, or why that is not known. */
  constructor(question: () => Question | string) {
    byId("strategy-show").onclick = () => this.#show(question());
  }

  clear(): void {
    this.#task.discard();
    this.#place.replaceChildren();
  }

  async #show(question: Question | string): Promise<void> {
    if (typeof question === "string") {
      return this.#place.replaceChildren(quiet(question));
    }
    const outcome = await this.#task.run("strategy", question);
    if (outcome && "answer" in outcome) {
      const { rules, params } = question.setting;
      const subject = [gameTitle(rules), ...params.flat()].join(" ");
      const save = button("Download the table", () => this.#download(question, subject));
      const setting = params.map((param) => param.join("=")).join(", ");
      const caption = setting ? [make("p", { className: "method" }, `With ${setting}.`)] : [];
      this.#place.replaceChildren(...caption, ...lookupView(outcome.answer), save);
    } else if (outcome) {
      // A simulation, which the engine may advise, has no table.
      const isTooLarge = "fault" in outcome && outcome.fault.mentionsSimulation;
      const hint = "try smaller parameters";
      this.#place.replaceChildren(
        failureView(isTooLarge ? { fault: { ...outcome.fault, notes: [], hint } } : outcome),
      );
    }
    reveal(this.#place, true);
  }

  async #download(question: Question, subject: string): Promise<void> {
    const outcome = await this.#task.run("strategyCsv", question);
    if (outcome && "answer" in outcome) {
      download([subject, "best play"], "csv", outcome.answer);
    } else if (outcome) {
      this.#place.append(failureView(outcome));
    }
  }
}
