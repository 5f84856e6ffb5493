// Opening a sheet, as a new document with the rules that suit it.

import type { Host } from "../documents/tool";
import type { Outcome } from "../engine/runner";
import type { DealJob, Opened, Preview } from "../engine/types";
import type { Fields } from "../saved/fields";
import { byId, type Choices, labelledSelect, row } from "../ui/dom";
import { onFile, stemOf } from "../ui/files";
import { failureView, faultView, quiet, warning } from "../ui/messages";
import { reveal } from "../ui/scroll";
import { Task } from "../ui/task";
import { columnsIn, formOf, isTicked, NO_SHEET } from "./fields";

const ENCODINGS: Choices = [
  ["", "As guessed"],
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1257", "Baltic"],
  ["windows-1254", "Turkish"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["windows-1258", "Vietnamese"],
  ["windows-874", "Thai"],
  ["macintosh", "Western, from a Mac"],
  ["shift_jis", "Japanese"],
  ["euc-kr", "Korean"],
  ["gbk", "Simplified Chinese"],
  ["big5", "Traditional Chinese"],
];

interface Reading {
  tab?: string;
  encoding?: string;
}

/** Groups can be called anything, so their sheet may look like a rota. */
function jobFor(likeness: DealJob | null, chosen: DealJob): DealJob {
  return chosen === "groups" && likeness === "rota" ? chosen : (likeness ?? chosen);
}

export class SheetOpener {
  readonly #place = byId("opened");
  readonly #task = new Task("rest", byId("open-progress"));
  readonly #host: Host;
  readonly #fields: () => Fields;

  /** `fields` gives those of the form as it stands. */
  constructor(host: Host, fields: () => Fields) {
    [this.#host, this.#fields] = [host, fields];
    onFile("open-sheet", "sheet-file", (file) => this.#open(file, {}));
    this.#place.oninput = (event) => event.stopPropagation();
  }

  clear(): void {
    this.#task.discard();
    this.#place.replaceChildren();
  }

  async #open(file: File, reading: Reading): Promise<void> {
    const isLeague = this.#fields().job === "league";
    const outcome = await this.#task.run("open", { file, isLeague, ...reading });
    const opened = outcome && "answer" in outcome ? outcome.answer : undefined;
    const added = opened && !opened.fault ? await this.#add(file, opened) : outcome;
    if (added && !("answer" in added)) {
      this.#place.replaceChildren(failureView(added));
    } else if (added && opened) {
      this.#place.replaceChildren(...this.#views(file, reading, opened));
    }
    if (this.#place.querySelector(".fault, select")) {
      reveal(this.#place, true);
    }
  }

  /** Whether it is a secret draw must be known before any of it is shown. */
  async #add(file: File, { text, tab, tabs }: Opened): Promise<Outcome<Preview> | undefined> {
    const sheet = { ...NO_SHEET, players: text };
    const outcome = await this.#task.run("preview", [formOf({ ...this.#fields(), ...sheet }), 0]);
    if (outcome && "answer" in outcome) {
      const name = stemOf(file) + (tabs.length > 1 ? `, ${tab}` : "");
      this.#host.add({ ...this.#rulesFor(outcome.answer, file), players: text }, name);
    }
    return outcome;
  }

  /** A sheet does not hold its rules. They are those on screen, or the last ones for its job. */
  #rulesFor({ likeness, hasCells, columns }: Preview, file: File): Fields {
    const now = this.#fields();
    const job = jobFor(likeness, now.job as DealJob);
    const isBlank = now.players === "" && now.items === "" && !this.#hasTicks(now);
    const earlier = this.#host.all().find((fields) => fields.job === job && fields.players);
    const rules = job === now.job && !(isBlank && hasCells) ? now : (earlier ?? {});
    // A tick on a form with no players yet was made for this file.
    const isSecret = /secret/i.test(file.name) || (isTicked(now.secret) && now.players === "");
    const secret =
      isTicked(rules.secret) ||
      (job === "santa" && rules !== now) ||
      likeness === "santa" ||
      (hasCells && isSecret);
    const rounds: Fields = hasCells || likeness ? { rounds: "", mostRounds: false, start: "" } : {};
    const roles = columnsIn(rules).filter(([heading]) => columns.includes(heading));
    return {
      ...rules,
      ...rounds,
      ...NO_SHEET,
      columns: JSON.stringify(roles),
      job,
      secret,
      drawn: "",
      last: "",
    };
  }

  #hasTicks(fields: Fields): boolean {
    return Object.entries(fields).some(([name, value]) => name !== "secret" && value === true);
  }

  #views(file: File, reading: Reading, { fault, notes, tab, tabs }: Opened): HTMLElement[] {
    const again = (what: keyof Reading) => (value: string) =>
      this.#open(file, { ...reading, [what]: value || undefined });
    const tabChoices: Choices = tabs.map((name) => [name, name]);
    const isGuessed = reading.encoding !== undefined || (tabs.length === 0 && notes.length > 0);
    return [
      fault
        ? faultView(fault)
        : quiet(`Opened ${file.name}. A sheet does not hold its rules, so check those below.`),
      ...notes.map(warning),
      row(
        ...(tabs.length > 1 ? [labelledSelect("Tab", tabChoices, tab ?? "", again("tab"))] : []),
        ...(isGuessed
          ? [labelledSelect("Encoding", ENCODINGS, reading.encoding ?? "", again("encoding"))]
          : []),
      ),
    ];
  }
}
