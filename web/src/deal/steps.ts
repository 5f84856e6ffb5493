// The questions that the deal tab asks, and the steps that it offers after a draw.

import type { DealForm, Filled, Table } from "../engine/types";
import { button, make, offer, row } from "../ui/dom";
import { warning } from "../ui/messages";

/** The headings that the question names. */
const MOST_NAMED = 4;

export const DRAW_LABELS: Record<Filled, string> = {
  unasked: "Draw",
  history: "Draw the next round",
  fixed: "Draw",
  mended: "Mend the draw",
};

/** The first round that a repair may change. What the user picks outlasts their other changes. */
export class MendFrom {
  readonly #select = make("select");
  readonly view = make("label", {}, make("span", {}, "Mend from"), this.#select);
  #picked = "";

  constructor() {
    this.#select.onchange = () => {
      this.#picked = this.#select.value;
    };
  }

  /** A heading, or nothing if there is no history. */
  get value(): string {
    return this.#select.selectedIndex > 0 ? this.#select.value : "";
  }

  reset(): void {
    this.#picked = "";
  }

  /** Rounds that are over stay as they are. In a sheet of Secret Santas, all are but the latest. */
  offer({ headings, history, filledRounds }: Table, isOpenedSanta: boolean): void {
    const today = new Date().toISOString().slice(0, 10);
    const coming = headings
      .slice(history)
      .find((it) => /^\d{4}-\d\d-\d\d$/.test(it) && it >= today);
    const years = filledRounds.filter((heading) => /\b\d{4}$/.test(heading)).sort();
    const latest = isOpenedSanta ? (years.at(-1) ?? filledRounds.at(-1)) : undefined;
    const usual = headings.includes(this.#picked)
      ? this.#picked
      : (latest ?? coming ?? headings[history]);
    offer(
      this.#select,
      headings.map((heading) => [heading, heading]),
      usual ?? "",
    );
    this.view.hidden = headings.length < 2;
  }
}

/** A sheet does not say whether its filled rounds are over, still to come, or handed out. */
export function questionView(
  filled: string[],
  from: MendFrom,
  answered: (filled: Filled) => void,
): HTMLElement {
  const more = filled.length - MOST_NAMED;
  const named = filled.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
  const answer = (filled: Filled, label: string, meaning: string): HTMLElement =>
    make(
      "li",
      {},
      button(label, () => answered(filled), filled === "history" ? "main" : ""),
      make("span", {}, meaning),
      ...(filled === "mended" ? [from.view] : []),
    );
  return make(
    "section",
    { className: "question" },
    make("h2", {}, `This sheet has ${named} filled in. What is that?`),
    make(
      "ul",
      {},
      answer("history", DRAW_LABELS.history, "It is history, and is not to be repeated."),
      answer(
        "mended",
        DRAW_LABELS.mended,
        "It has gone out, and somebody has joined or left. Change as little as can be.",
      ),
      answer("fixed", "Keep it, and fill the rest", "It is fixed. Only the empty cells are dealt."),
    ),
  );
}

export interface Steps {
  drawAgain(): void;
  nextRound(): void;
  mend(): void;
  goBack(): void;
}

/** `then` is what the draw was made from, and `now` what is filled in. */
export function stepsView(
  from: MendFrom,
  [then, now]: [DealForm, DealForm],
  isCurrent: boolean,
  steps: Steps,
): HTMLElement[] {
  const isSameJob = then.job === now.job;
  const isWholeLeague = then.job === "league" && then.rounds === "" && then.filled !== "history";
  const next = isSameJob && !isWholeLeague ? [button(DRAW_LABELS.history, steps.nextRound)] : [];
  const again = button(
    now.filled === "mended" ? "Empty it, and draw anew" : "Draw again",
    steps.drawAgain,
    now.secret ? "" : "main",
  );
  if (isCurrent) {
    return [row(again, ...next)];
  }
  const advice = isSameJob
    ? " If that draw has gone out, mend it, which changes as little as can be."
    : "";
  return [
    warning(`Something has changed since the last draw.${advice}`),
    row(again, ...next, button("Back to the last draw", steps.goBack)),
    ...(isSameJob ? [row(from.view, button("Mend the last draw", steps.mend))] : []),
  ];
}
