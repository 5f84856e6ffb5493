// Shows the deal tab's state: the fields that the job uses, and the table or the draw.

import type { Drawn, Filled, Preview } from "../engine/types";
import { button, byId, make } from "../ui/dom";
import { quiet, warning } from "../ui/messages";
import { isInUse } from "./fields";
import { changesView, type Handout, roundsView } from "./outcome";
import type { Secrecy } from "./secrecy";
import type { DealState } from "./state";
import { DRAW_LABELS, questionView, type Steps, stepsView } from "./steps";

const LEADS = {
  santa: "Everyone draws somebody else, and never one of their own household.",
  rota: "Chores, stations or duties over rounds, with no repeats.",
  groups: "New groups in each round, so that as few as can be meet again.",
  league: "Everyone meets everyone, with home and away even.",
};

export interface Shown {
  preview: Preview | undefined;
  /** The last draw. */
  drawn: Drawn | undefined;
  /** Why the latest attempt gave no draw. */
  failure: HTMLElement | undefined;
}

export interface Actions extends Steps {
  answered(filled: Filled): void;
  clearEdits(): void;
  handout(drawn: Drawn): Handout | undefined;
}

export class DealView {
  readonly #state: DealState;
  readonly #secrecy: Secrecy;
  readonly #actions: Actions;

  constructor(state: DealState, secrecy: Secrecy, actions: Actions) {
    [this.#state, this.#secrecy, this.#actions] = [state, secrecy, actions];
  }

  /** Whether the user has yet to say what the sheet's filled rounds are. */
  isAsking(preview: Preview | undefined): boolean {
    return this.#state.now.filled === "unasked" && Boolean(preview?.table?.filled.length);
  }

  show(shown: Shown): void {
    const { isCurrent, last } = this.#state;
    this.#showFields(shown.preview);
    byId("deal-result").classList.toggle("outdated", last !== undefined && !isCurrent);
    const handout = shown.drawn && isCurrent ? this.#actions.handout(shown.drawn) : undefined;
    byId("deal-above").replaceChildren(...this.#above(shown, handout));
    byId("deal-below").replaceChildren(...this.#below(shown, handout));
  }

  #showFields(preview: Preview | undefined): void {
    const { form, now, last } = this.#state;
    const fields = form.read();
    for (const control of form.controls.filter(({ name }) => name !== "players")) {
      control.closest("label")?.toggleAttribute("hidden", !isInUse(control.name, fields));
    }
    const hasFilled = Boolean(preview?.table?.filled.length);
    byId("filled-field").hidden = now.filled === "unasked" && !hasFilled;
    byId("deal-count").hidden = now.job === "groups" || now.job === "league";
    byId("job-lead").textContent = LEADS[now.job];
    byId("draw").textContent = last && now.filled === "history" ? "Draw" : DRAW_LABELS[now.filled];
  }

  /** It does not change with an edit of a cell, which would move the table from under the pointer. */
  #above({ preview, drawn, failure }: Shown, handout: Handout | undefined): HTMLElement[] {
    const { isSecret, now } = this.#state;
    if (this.isAsking(preview)) {
      return [questionView(preview?.table?.filled ?? [], this.#actions.answered)];
    }
    if (now.players.trim() === "" && !failure) {
      return [quiet("choose the job, give the players, and press Draw")];
    }
    const { fault, warnings = [] } = preview ?? {};
    const toDo = fault && !failure ? [[fault.message, ...fault.notes, fault.hint ?? ""]] : [];
    const remarks = [...toDo.flat().filter(Boolean), ...warnings].map(warning);
    return [
      ...this.#secrecy.guarded([...(failure ? [failure] : []), ...remarks]),
      ...(drawn && !isSecret ? [...roundsView(drawn), ...changesView(drawn)] : []),
      ...(handout && isSecret
        ? [make("h2", {}, "The secret draw is made"), handout.personal()]
        : []),
    ];
  }

  #below({ drawn }: Shown, handout: Handout | undefined): HTMLElement[] {
    const { isCurrent, isSecret, last, now } = this.#state;
    const clear = button("Undo my changes to cells", this.#actions.clearEdits);
    const isSeeded = now.seed.trim() !== "" && last !== undefined;
    return [
      ...(now.edits.length > 0 ? [clear] : []),
      ...(handout ? [handout.summary()] : []),
      ...(isSeeded ? [quiet("a seed always gives the same deal. Clear it to get another")] : []),
      ...(drawn && last ? stepsView(drawn, [last, now], isCurrent, this.#actions) : []),
      ...(handout?.downloads() ?? []),
      ...(handout && !isSecret ? [handout.personal()] : []),
    ];
  }
}
