// The questions that the deal tab asks, and the steps that it offers after a draw.

import type { DealForm, Drawn, Filled } from "../engine/types";
import { button, type Choices, labelledSelect, make, row } from "../ui/dom";
import { warning } from "../ui/messages";

/** The headings that the question names. */
const MOST_NAMED = 4;

export const DRAW_LABELS: Record<Filled, string> = {
  unasked: "Draw",
  history: "Draw the next round",
  fixed: "Draw",
  mended: "Mend the draw",
};

/** A sheet does not say whether its filled rounds are over, still to come, or handed out. */
export function questionView(filled: string[], answered: (filled: Filled) => void): HTMLElement {
  const more = filled.length - MOST_NAMED;
  const named = filled.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
  const answer = (filled: Filled, label: string, meaning: string): HTMLElement =>
    make(
      "li",
      {},
      button(label, () => answered(filled), filled === "history" ? "main" : ""),
      make("span", {}, meaning),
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
  /** The rounds before that heading stay as they are. */
  mend(from: string): void;
  goBack(): void;
}

/** `then` is what the draw was made from, and `now` what is filled in. */
export function stepsView(
  drawn: Drawn,
  [then, now]: [DealForm, DealForm],
  isCurrent: boolean,
  steps: Steps,
): HTMLElement[] {
  const isSameJob = then.job === now.job;
  const isWholeLeague = then.job === "league" && then.rounds === "" && then.filled !== "history";
  const next = isSameJob && !isWholeLeague ? [button(DRAW_LABELS.history, steps.nextRound)] : [];
  const again = button("Draw again", steps.drawAgain, now.secret ? "" : "main");
  if (isCurrent) {
    return [row(again, ...next)];
  }
  const rounds: Choices = drawn.headings.slice(drawn.history).map((heading) => [heading, heading]);
  const from = labelledSelect("Mend from", rounds, "");
  const mend = button("Mend the last draw", () =>
    steps.mend(from.querySelector("select")?.value ?? ""),
  );
  const advice = isSameJob
    ? " If that draw has gone out, mend it, which changes as little as can be."
    : "";
  return [
    warning(`Something has changed since the last draw.${advice}`),
    row(again, ...next, button("Back to the last draw", steps.goBack)),
    ...(isSameJob ? [row(...(rounds.length > 1 ? [from] : []), mend)] : []),
  ];
}
