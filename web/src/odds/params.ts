// A field for each parameter of the rules.

import { byId, make } from "../dom";
import type { Outline } from "../protocol";

export class Params {
  /** What has been typed, by name. It outlasts a parameter that is gone while the rules are edited. */
  #typed = new Map<string, string>();
  #fields = new Map<string, HTMLInputElement>();

  get entries(): [name: string, value: string][] {
    return [...this.#typed].filter(([, value]) => value.trim() !== "");
  }

  set entries(entries: [name: string, value: string][]) {
    this.#typed = new Map(entries);
    this.show([]);
  }

  /** Those of the rules in hand, as `name=value`. */
  get settings(): string[] {
    const set = this.entries.filter(([name]) => this.#fields.has(name));
    return set.map(([name, value]) => `${name}=${value.trim()}`);
  }

  show(params: Outline["params"]): void {
    // Fields are made anew only if they must be, since one of them may have the focus.
    if (params.map(({ name }) => name).join() !== [...this.#fields.keys()].join()) {
      this.#fields = new Map(params.map(({ name }) => [name, this.#field(name)]));
      const labels = [...this.#fields].map(([name, field]) => make("label", {}, name, field));
      byId("params").replaceChildren(...labels);
    }
    for (const { name, usual } of params) {
      this.#fields.get(name)?.setAttribute("placeholder", usual ?? "");
    }
  }

  #field(name: string): HTMLInputElement {
    const field = make("input", { value: this.#typed.get(name) ?? "", autocomplete: "off" });
    field.oninput = () => this.#typed.set(name, field.value);
    return field;
  }
}
