// What is said of each player, such as their household, and who joins or leaves.

import type { People, Rewrite } from "../engine/types";
import { button, byId, make } from "../ui/dom";
import { quiet } from "../ui/messages";

/** For more, a spreadsheet is the better tool. */
const MOST_PEOPLE = 500;

const LABELS: Record<string, string> = {
  group: "Household or group",
  never: "Never gets",
  always: "Always has",
  apart: "Apart from",
  together: "Stays with",
  "wish list": "Wish list",
};

export interface PeopleActions {
  rewrite(rewrite: Rewrite): void;
  remove(row: number, name: string): void;
  leaving(names: string[]): void;
}

export class PeopleTable {
  readonly #place = byId("people-table");
  readonly #joiner = byId<HTMLInputElement>("joiner");
  readonly #actions: PeopleActions;
  #names: string[] = [];

  constructor(actions: PeopleActions) {
    this.#actions = actions;
    // Only the text that comes of it is a change to the form.
    byId("people").oninput = (event) => event.stopPropagation();
    byId("people").onkeydown = (event) => {
      if (event.key === "Enter" && event.target instanceof HTMLInputElement) {
        event.preventDefault();
        this.#join();
      }
    };
    byId("join").onclick = () => this.#join();
    this.#joiner.oninput = () => this.#joiner.setCustomValidity("");
  }

  /** A player who `hasCells` can only leave, since removing them would lose those. */
  show(people: People | null, leaving: string[], hasCells: (name: string) => boolean): void {
    const areSame = this.#names.join() === people?.names.join();
    this.#names = people?.names ?? [];
    byId("people").hidden = people === null;
    this.#place.inert = false;
    const focused = this.#place.querySelector(":focus");
    if (people === null || (areSame && focused?.matches("input:not([type])"))) {
      return;
    }
    const gone = new Set(leaving);
    const line = (name: string, row: number): HTMLElement => {
      const fields = people.details.map(({ kind, heading, cells }) => {
        const ariaLabel = `${LABELS[kind]}: ${name}`;
        // A field of one line would drop the breaks from a wish list.
        const value = cells[row]?.replaceAll("\n", "; ");
        const field = make("input", { value, ariaLabel, autocomplete: "off" });
        field.oninput = () =>
          this.#actions.rewrite({ detail: { row, heading, cell: field.value } });
        return field;
      });
      const left = make("input", {
        type: "checkbox",
        checked: gone.has(name),
        ariaLabel: `Leaves: ${name}`,
      });
      left.onchange = () => {
        gone[left.checked ? "add" : "delete"](name);
        this.#actions.leaving(people.names.filter((name) => gone.has(name)));
      };
      const remove = button("Remove", () => {
        // Until it is made anew, its rows are not those of the text.
        this.#place.inert = true;
        this.#actions.remove(row, name);
      });
      remove.ariaLabel = `Remove ${name}`;
      const exit = hasCells(name) || gone.has(name) ? make("label", {}, left, "Leaves") : remove;
      return make(
        "li",
        {},
        make("div", {}, make("strong", {}, name), exit),
        make("div", {}, ...fields),
      );
    };
    const headings = people.details.map(({ kind }) => make("span", {}, LABELS[kind] ?? kind));
    const top = make(
      "li",
      { ariaHidden: "true" },
      make("div", { className: "method" }, ...headings),
    );
    const rows = people.names.slice(0, MOST_PEOPLE).map(line);
    const rest = people.names.length - rows.length;
    this.#place.replaceChildren(
      ...(rows.length > 0 ? [make("ul", { className: "people" }, top, ...rows)] : []),
      ...(rest > 0 ? [quiet(`change the other ${rest} in the sheet itself`)] : []),
    );
    const controls = [...this.#place.querySelectorAll<HTMLElement>("[aria-label]")];
    controls.find(({ ariaLabel }) => ariaLabel === focused?.ariaLabel)?.focus();
  }

  #join(): void {
    // Where names are written like `Lee, Ann`, a comma is part of one.
    const hasCommas = this.#names.some((name) => name.includes(","));
    const typed = this.#joiner.value.split(hasCommas ? ";" : /[,;]/).map((name) => name.trim());
    const known = new Set(this.#names.map((name) => name.toLowerCase()));
    const twice = typed.find((name) => known.has(name.toLowerCase()));
    this.#joiner.setCustomValidity(twice ? `${twice} is there already.` : "");
    if (this.#joiner.reportValidity()) {
      this.#joiner.value = "";
      for (const player of new Set(typed.filter(Boolean))) {
        this.#actions.rewrite({ player });
      }
    }
  }
}
