// Shows the deal tab's state: the fields that the job uses, and the table or the draw.

import type { Host } from "../documents/tool";
import type { Filled } from "../engine/types";
import { button, byId } from "../ui/dom";
import { quiet, warning } from "../ui/messages";
import { isInUse } from "./fields";
import { changesView, Handout, roundsView } from "./outcome";
import type { Secrecy } from "./secrecy";
import type { Session } from "./session";
import { DRAW_LABELS, type MendFrom, questionView, type Steps, stepsView } from "./steps";

const LEADS = {
  santa: "Everyone draws somebody else, and never one of their own household.",
  rota: "Chores, stations or duties over rounds, with no repeats.",
  groups: "New groups in each round, so that as few as can be meet again.",
  league: "Everyone meets everyone, with home and away even.",
};

export interface Actions extends Steps {
  answered(filled: Filled): void;
  clearEdits(): void;
}

export interface Parts {
  session: Session;
  secrecy: Secrecy;
  from: MendFrom;
  host: Host;
}

export class DealView {
  readonly #parts: Parts;
  readonly #actions: Actions;

  constructor(parts: Parts, actions: Actions) {
    [this.#parts, this.#actions] = [parts, actions];
  }

  show(): void {
    const { session, from } = this.#parts;
    const { isCurrent, last, now } = session.state;
    if (session.preview?.table) {
      from.offer(session.preview.table, now.job === "santa" && now.filled === "unasked" && !last);
    }
    this.#showFields();
    byId("deal-result").classList.toggle("outdated", last !== undefined && !isCurrent);
    const handout = this.#handout();
    byId("deal-above").replaceChildren(...this.#above(handout));
    byId("deal-below").replaceChildren(...this.#below(handout));
  }

  #handout(): Handout | undefined {
    const { session, host } = this.#parts;
    const { drawn, state, task } = session;
    const [sent, { toTell }] = [session.sent.bind(session), state];
    const form = state.isCurrent ? state.last : undefined;
    return drawn && form && new Handout({ drawn, form, name: host.name, toTell, sent }, task);
  }

  #showFields(): void {
    const { state, preview } = this.#parts.session;
    const { form, now, last } = state;
    const fields = form.read();
    for (const control of form.controls.filter(({ name }) => name !== "players")) {
      control.closest("label")?.toggleAttribute("hidden", !isInUse(control.name, fields));
    }
    byId("filled-field").hidden = now.filled === "unasked" && !preview?.table?.filledRounds.length;
    byId("deal-count").hidden = now.job === "groups" || now.job === "league";
    byId("job-lead").textContent = LEADS[now.job];
    const isRedraw = last?.filled === "history" && now.filled === "history";
    byId("draw").textContent = isRedraw ? "Draw" : DRAW_LABELS[now.filled];
  }

  /** It does not change with an edit of a cell, which would move the table from under the pointer. */
  #above(handout: Handout | undefined): HTMLElement[] {
    const { session, secrecy, from } = this.#parts;
    const { preview, drawn, failure, state } = session;
    const filledRounds = preview?.table?.filledRounds ?? [];
    if (state.now.filled === "unasked" && filledRounds.length > 0) {
      return [questionView(filledRounds, from, this.#actions.answered)];
    }
    if (state.now.players.trim() === "" && !failure) {
      return [quiet("choose the job, give the players, and press Draw")];
    }
    const { fault, warnings = [] } = preview ?? {};
    const toDo = fault && !failure ? [fault.message, ...fault.notes, fault.hint ?? ""] : [];
    const remarks = [
      ...toDo.filter(Boolean),
      ...warnings,
      ...this.#strayEdits(),
      ...this.#strayDate(),
    ].map(warning);
    return [
      ...secrecy.guarded([...(failure ? [failure.view] : []), ...remarks], failure?.isOfLastDraw),
      ...(drawn && !state.isSecret ? [...roundsView(drawn), ...changesView(drawn)] : []),
      ...(handout && state.isSecret
        ? [handout.heading(), ...handout.toTell(), handout.personal()]
        : []),
    ];
  }

  #strayEdits(): string[] {
    const { preview, state } = this.#parts.session;
    const players = new Set(preview?.table?.players);
    const names = new Set(
      state.now.edits.map(([name]) => name).filter((name) => !players.has(name)),
    );
    const text = `the cells that you set for ${[...names].join(", ")} do not count, since no player has that name now`;
    return players.size > 0 && names.size > 0 ? [text] : [];
  }

  #strayDate(): string[] {
    const { preview, state } = this.#parts.session;
    const [{ start, filled }, headings = []] = [state.now, preview?.table?.headings];
    const isIgnored =
      filled === "mended" && start !== "" && headings.length > 0 && !headings.includes(start);
    return isIgnored
      ? ["the sheet's rounds have their dates already, and “First date” does not move them"]
      : [];
  }

  #below(handout: Handout | undefined): HTMLElement[] {
    const { session, from } = this.#parts;
    const { isCurrent, isSecret, last, now } = session.state;
    const clear = button("Undo my changes to cells", this.#actions.clearEdits);
    const isSeeded = now.seed.trim() !== "" && last !== undefined;
    return [
      ...(now.edits.length > 0 ? [clear] : []),
      ...(handout && !isSecret ? handout.toTell() : []),
      ...(handout ? [handout.summary()] : []),
      ...(isSeeded ? [quiet("a seed always gives the same deal. Clear it to get another")] : []),
      ...(last ? stepsView(from, [last, now], isCurrent, this.#actions) : []),
      ...(handout?.downloads() ?? []),
      ...(handout && !isSecret ? [handout.personal()] : []),
    ];
  }
}
