// What is said of each player, such as their household, and who joins or leaves.

import type { People, Rewrite } from "../engine/types";
import { button, byId, make, table } from "../ui/dom";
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
    const isTyping = this.#place.querySelector("input:not([type]):focus") !== null;
    if (people === null || (isTyping && areSame)) {
      return;
    }
    const gone = new Set(leaving);
    const line = (name: string, row: number): (Node | string)[] => {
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
      const remove = button("Remove", () => this.#actions.rewrite({ without: row }));
      remove.ariaLabel = `Remove ${name}`;
      return [
        name,
        ...fields,
        hasCells(name) || gone.has(name) ? make("label", {}, left, "Leaves") : remove,
      ];
    };
    const headings = ["Player", ...people.details.map(({ kind }) => LABELS[kind] ?? kind), ""];
    const rows = people.names.slice(0, MOST_PEOPLE).map(line);
    const rest = people.names.length - rows.length;
    this.#place.replaceChildren(
      ...(rows.length > 0 ? [table(headings, rows, { className: "sheet people" })] : []),
      ...(rest > 0 ? [quiet(`change the other ${rest} in the sheet itself`)] : []),
    );
  }

  #join(): void {
    const name = this.#joiner.value.trim();
    if (this.#names.some((known) => known.toLowerCase() === name.toLowerCase())) {
      this.#joiner.setCustomValidity(`${name} is there already.`);
      this.#joiner.reportValidity();
    } else if (name !== "") {
      this.#joiner.value = "";
      this.#actions.rewrite({ player: name });
    }
  }
}
