// Keeps a secret draw off the screen, wherever else it would show.

import type { Preview } from "../engine/types";
import { byId, make } from "../ui/dom";
import type { DealState } from "./state";

/** Views that stay folded away until the user, having read the caution, opens them. */
export function behind(caution: string, ...views: HTMLElement[]): HTMLElement {
  return make("details", { className: "guarded" }, make("summary", {}, caution), ...views);
}

export class Secrecy {
  readonly #state: DealState;
  #hasCells: boolean | undefined;
  /** Whether the user has typed the sheet's text, or has asked to see it. */
  #isUncovered = false;

  constructor(state: DealState) {
    this.#state = state;
    byId("uncover").onclick = () => {
      if (confirm("Show the sheet's text? It gives away who has drawn whom.")) {
        this.uncover();
        byId("players").focus();
      }
    };
    byId("secret").onclick = () =>
      this.#state.isSecret || !this.isAtStake || confirm("Show the whole secret draw?");
  }

  /** Whether there is anything to give away. */
  get isAtStake(): boolean {
    return this.#state.last !== undefined || this.#hasCells !== false;
  }

  /** The text is one that the user has not seen. It counts as a draw until a preview says otherwise. */
  cover(): void {
    this.#isUncovered = false;
    this.#hasCells = this.#state.form.text("players") === "" ? false : undefined;
    this.show();
  }

  uncover(): void {
    this.#isUncovered = true;
    this.show();
  }

  show(preview?: Preview): void {
    // Text that is covered stays so, however its columns come to be read.
    const staysCovered = this.#hasCells === true && !this.#isUncovered;
    this.#hasCells = staysCovered || (preview?.hasCells ?? this.#hasCells);
    const isCovered = this.#state.isSecret && !this.#isUncovered && this.#hasCells !== false;
    byId("players-field").hidden = isCovered;
    byId("players-cover").hidden = !isCovered || this.#hasCells === undefined;
    // It is then the only way to add anybody.
    byId<HTMLDetailsElement>("people").open ||= isCovered && this.#hasCells === true;
  }

  /** Whether a filled round may be read as something else, which can show its cells. */
  mayReread(heading: string): boolean {
    const isHidden = this.#state.isSecret && !this.#isUncovered;
    return (
      !isHidden || confirm(`Read “${heading}” in another way? That can show who has drawn whom.`)
    );
  }

  /** Errors and warnings can name cells. Those of history are no longer a secret. */
  guarded(views: HTMLElement[], isOfLastDraw = false): HTMLElement[] {
    const { secret, filled } = this.#state.now;
    const mayTell = isOfLastDraw || (this.#hasCells && filled !== "history");
    if (!secret || !mayTell || views.length === 0) {
      return views;
    }
    const lead = views.some((view) => view.matches(".fault"))
      ? "That cannot be done. The reason"
      : "There is a remark, which";
    return [behind(`${lead} may give away part of the draw.`, ...views)];
  }
}
