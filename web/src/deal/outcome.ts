// A deal that has been drawn: what it comes to, and the ways to hand it out.

import type { CalendarFiles, DealForm, Drawn } from "../engine/types";
import { jobTitle } from "../saved/titles";
import { button, byId, make, row, table } from "../ui/dom";
import { download } from "../ui/files";
import { copyLink, failureView, quiet, warning, withCode } from "../ui/messages";
import { reveal } from "../ui/scroll";
import type { Task } from "../ui/task";
import { AWAY } from "./cells";
import { envelopeLinks, envelopeView } from "./envelope";
import { behind } from "./secrecy";

/** The downloads have the rest. */
const [MOST_PLAYERS, MOST_LINES] = [500, 3_000];

/** Groups or matches, round by round. */
export function roundsView({ byRound, headings, history }: Drawn): HTMLElement[] {
  const shown = byRound.slice(0, Math.max(1, MOST_LINES / (byRound[0]?.length || 1)));
  const view = (lines: string[], at: number): HTMLElement =>
    make(
      "section",
      {},
      make("h3", {}, headings[history + at] ?? ""),
      ...lines.slice(0, MOST_LINES).map((line) => make("p", {}, line)),
    );
  return shown.length > 0 ? [make("div", { className: "rounds" }, ...shown.map(view))] : [];
}

export function changesView({ changes }: Drawn): HTMLElement[] {
  const headings = ["Player", "Round", "Was", "Now"];
  return changes.length > 0
    ? [table(headings, changes.slice(0, MOST_LINES), { className: "sheet" })]
    : [];
}

export interface Sources {
  drawn: Drawn;
  /** It has the seed that it was drawn with. */
  form: DealForm;
  /** The name of its document, if any. */
  name: string;
  /** Those whose part has changed, and who have not been handed the new one. */
  toTell: string[];
  /** Hears that something of it has left the page, for those whom `reaches` picks. */
  sent(reaches: (name: string) => boolean): void;
}

export class Handout {
  readonly #toTell: string[];
  readonly #sent: Sources["sent"];
  readonly #drawn: Drawn;
  readonly #form: DealForm;
  readonly #task: Task;
  /** What its files are named after. */
  readonly #subject: string;
  readonly #linkFor: (player: number) => string;

  constructor({ drawn, form, name, toTell, sent }: Sources, task: Task) {
    [this.#drawn, this.#form, this.#task, this.#toTell, this.#sent] = [
      drawn,
      form,
      task,
      toTell,
      sent,
    ];
    const dealt = drawn.headings.slice(drawn.history);
    const span = [...new Set([dealt[0], dealt.at(-1)])].join(" to ");
    // A file that was opened has given the document its name, and that may be last year's.
    this.#subject = `${drawn.history > 0 || !name ? jobTitle(form.job) : name} ${span}`;
    this.#linkFor = envelopeLinks(drawn.envelopes, form.secret);
  }

  heading(): HTMLElement {
    const { headings, history } = this.#drawn;
    return make(
      "h2",
      {},
      `The secret draw for ${headings.length > history + 1 ? "the rounds from " : ""}${headings[history]} is made`,
    );
  }

  summary(): HTMLElement {
    // The engine knows only of this one repair, and not of earlier ones or of wish lists.
    const text = this.#drawn.summary.replace(/^(Tell .*|Nobody need be told\.)\n/m, "");
    return make("p", { className: "method summary" }, ...withCode(text));
  }

  /** Who has a new part tells something of a secret draw, so there it is the user's choice to look. */
  toTell(): HTMLElement[] {
    const names = make(
      "p",
      { className: "to-tell" },
      `Still to be told: ${this.#toTell.join(", ")}.`,
    );
    if (this.#toTell.length === 0 || !this.#form.secret) {
      return this.#toTell.length > 0 ? [names] : [];
    }
    const caution = "Or see whose have changed, which can tell you who gives to whom";
    const lead =
      "Some links have changed. To keep it secret from yourself, send everyone theirs again.";
    return [warning(lead), behind(caution, names)];
  }

  downloads(): HTMLElement[] {
    const { csv, hasDates } = this.#drawn;
    const calendar = button("Download the calendar", () =>
      this.#calendar(({ whole }) => whole, ""),
    );
    const advice = this.#form.secret
      ? "the sheet holds the whole draw. Keep it unread, and open it here for the next round"
      : "give a “First date” to get calendars";
    const buttons = row(
      button("Download CSV", () => download(this.#sheetName(), "csv", csv)),
      button("Download XLSX", () => this.#workbook()),
      ...(hasDates ? [calendar] : []),
    );
    buttons.onclick = () => this.#sent(() => !this.#form.secret);
    return [
      buttons,
      ...(this.#form.secret || !hasDates
        ? [make("div", { className: "method" }, quiet(advice))]
        : []),
    ];
  }

  /** A line for each player, with the ways to their own part and nobody else's. */
  personal(): HTMLElement {
    const { players, cells, history } = this.#drawn;
    const takesPart = (at: number): boolean =>
      cells[at]?.slice(history).some((it) => it !== AWAY) ?? false;
    // One who has left may still need a calendar that cancels their duties.
    const present = [...players.keys()].filter((at) => takesPart(at) || this.#drawn.hasDates);
    const all = (): string =>
      present.map((at) => `${players[at]}: ${this.#linkFor(at)}\n`).join("");
    const lead =
      "Send each person their link, which holds their own draw and nothing else. Or pass the screen round.";
    const downloadAll = (): void => {
      this.#sent(() => true);
      download([this.#subject, "links"], "txt", all());
    };
    return make(
      "details",
      { className: "personal", open: this.#form.secret },
      make("summary", {}, "Each person's own draw"),
      make("p", { className: "method" }, lead),
      make("ul", {}, ...present.slice(0, MOST_PLAYERS).map((at) => this.#personView(at))),
      button("Download all the links", downloadAll),
    );
  }

  #personView(at: number): HTMLElement {
    const { players, envelopes, hasDates } = this.#drawn;
    const name = players[at] ?? "";
    const action = (text: string, ariaLabel: string, act: () => void): HTMLElement => {
      const made = button(text, () => {
        made.classList.add("done");
        this.#sent((it) => it === name);
        act();
      });
      return Object.assign(made, { ariaLabel });
    };
    const open = (): void => {
      const [dialog, text] = [byId<HTMLDialogElement>("envelope"), byId("envelope-text")];
      text.replaceChildren(...envelopeView(envelopes[at] ?? ""));
      dialog.onclose = () => text.replaceChildren();
      dialog.showModal();
    };
    const copy = (): unknown => copyLink(this.#linkFor(at), `Send it to ${name} alone.`);
    const calendar = (): unknown => this.#calendar(({ byPlayer }) => byPlayer[at] ?? "", name);
    return make(
      "li",
      {},
      make("span", {}, name),
      action("Copy link", `Copy the link for ${name}`, copy),
      action("Open", `Open the draw of ${name}`, open),
      ...(hasDates ? [action("Calendar", `Download the calendar of ${name}`, calendar)] : []),
    );
  }

  /** Its name says that it is secret, to people and to this page. */
  #sheetName(): string[] {
    return [this.#subject, this.#form.secret && !/secret/i.test(this.#subject) ? "secret" : ""];
  }

  async #workbook(): Promise<void> {
    const names = this.#form.columns.filter(([, role]) => role === "name").map(([it]) => it);
    const input = { csv: this.#drawn.csv, nameColumn: names.join("+") || undefined };
    const outcome = await this.#task.run("workbook", input);
    if (outcome && "answer" in outcome) {
      download(this.#sheetName(), "xlsx", outcome.answer);
    } else if (outcome) {
      this.#fail(failureView(outcome));
    }
  }

  /** Calendars are stamped with the time, so that a later one updates the events of an earlier. */
  async #calendar(pick: (files: CalendarFiles) => string, whose: string): Promise<void> {
    const outcome = await this.#task.run("calendars", [this.#form, Math.floor(Date.now() / 1000)]);
    if (outcome && "answer" in outcome) {
      download([`${whose} ${this.#subject}`], "ics", pick(outcome.answer));
    } else if (outcome) {
      this.#fail(failureView(outcome));
    }
  }

  #fail(view: HTMLElement): void {
    byId("deal-answer").replaceChildren(view);
    reveal(view, true);
  }
}
