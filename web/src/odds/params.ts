// A field for each parameter of the rules.

import type { Param } from "../engine/types";
import { button, byId, make } from "../ui/dom";

type Entry = [name: string, value: string];

export class Params {
  readonly #cleared: () => void;
  #typed = new Map<string, string>();
  #fields = new Map<string, HTMLInputElement>();

  /** Typing in a field is heard by the form. */
  constructor(cleared: () => void) {
    this.#cleared = cleared;
  }

  get entries(): Entry[] {
    return [...this.#typed].filter(([, value]) => value.trim() !== "");
  }

  set entries(entries: Entry[]) {
    this.#typed = new Map(entries);
    this.#fields.clear();
    byId("params").replaceChildren();
    byId("overrides").replaceChildren();
  }

  /** What was typed for any other parameter is dropped, or it would come back with one of that name. */
  show(params: Param[]): void {
    // Fields are made anew only if they must be, since one of them may have the focus.
    if (params.map(({ name }) => name).join() !== [...this.#fields.keys()].join()) {
      this.#fields = new Map(params.map(({ name }) => [name, this.#field(name)]));
      const labels = [...this.#fields].map(([name, field]) => make("label", {}, name, field));
      byId("params").replaceChildren(...labels);
    }
    this.#typed = new Map(this.entries.filter(([name]) => this.#fields.has(name)));
    for (const { name, usual } of params) {
      this.#fields.get(name)?.setAttribute("placeholder", usual ?? "varies");
    }
    this.#showOverrides(params);
  }

  /** Or a change to a `param` in the rules would seem to do nothing. */
  #showOverrides(params: Param[]): void {
    const overridden = params.filter(({ name, usual }) => {
      const typed = this.#typed.get(name)?.trim();
      return typed !== undefined && typed !== usual;
    });
    const theirs = overridden.map(({ name, usual }) => (usual ? `${name} = ${usual}` : name));
    const clear = button("Use the rules' values", () => {
      this.#typed.clear();
      for (const field of this.#fields.values()) {
        field.value = "";
      }
      byId("params").querySelector("input")?.focus({ preventScroll: true });
      this.#cleared();
    });
    const parts = [`What is typed takes the place of the rules' ${theirs.join(", ")}. `, clear];
    byId("overrides").replaceChildren(...(overridden.length > 0 ? parts : []));
  }

  #field(name: string): HTMLInputElement {
    const field = make("input", { value: this.#typed.get(name) ?? "", autocomplete: "off" });
    field.oninput = () => this.#typed.set(name, field.value);
    return field;
  }
}
