// The part of the odds tab's form that depends on the rules and on the method.

import type { Outline } from "../engine/types";
import type { Fields } from "../saved/fields";
import { byId, offer } from "../ui/dom";
import type { Form } from "../ui/form";
import { usualGames } from "./question";
import { listOf, searches, showCompared, showSeats } from "./styles";

export class Controls {
  readonly #form: Form;
  readonly #edited: () => void;
  readonly #spread = byId<HTMLSelectElement>("spread");
  /** What the pickers of styles were made for. They stay while it holds, since one may have the focus. */
  #madeFor = "";
  /** Whether the method is Simulate only because somebody searches. */
  #isForced = false;

  constructor(form: Form, edited: () => void) {
    [this.#form, this.#edited] = [form, edited];
    this.#spread.oninput = () => form.change({ spread: this.#spread.value });
  }

  /** The styles have been set from elsewhere. */
  forget(): void {
    [this.#madeFor, this.#isForced] = ["", false];
  }

  show(outline: Outline): void {
    const fields = this.#form.read();
    const { method } = fields;
    const isShown = {
      choices: outline.hasChoices && method !== "compare",
      compared: outline.hasChoices && method === "compare",
      "games-field": method === "simulate",
      "games-each-field": method === "compare",
      "seed-field": method !== "solve",
      "odds-more": method !== "compare",
      "figures-field": method === "solve",
      "spread-field": outline.tallies.length > 0,
      "within-field": outline.hasSecrets,
    };
    for (const [id, shown] of Object.entries(isShown)) {
      byId(id).hidden = !shown;
    }
    byId<HTMLInputElement>("games").placeholder = usualGames(fields);
    const tallies = outline.tallies.map((label) => [label, label] as const);
    offer(this.#spread, [["", "None"], ...tallies], String(fields.spread));
    const madeFor = JSON.stringify([outline.players, outline.hasChoices, outline.strategies]);
    if (madeFor !== this.#madeFor) {
      this.#madeFor = madeFor;
      this.#showStyles(fields, outline);
    }
  }

  /** A search cannot be solved for. */
  #methodFor(play: string): string {
    const [method, wasForced] = [this.#form.text("method"), this.#isForced];
    this.#isForced = listOf(play).some(searches) && (method === "solve" || wasForced);
    return this.#isForced ? "simulate" : wasForced ? "solve" : method;
  }

  #showStyles({ play, compared }: Fields, outline: Outline): void {
    showSeats(byId("choices"), String(play), outline, (play) => {
      this.#form.change({ play, method: this.#methodFor(play) });
      this.#edited();
    });
    showCompared(byId("compared"), String(compared), outline, (compared) => {
      this.#form.change({ compared });
      this.#edited();
    });
  }
}
