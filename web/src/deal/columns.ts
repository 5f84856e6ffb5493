// Saying what each column of a sheet is.

import type { ColumnRole, DealForm } from "../engine/types";
import { byId, type Choices, labelledSelect } from "../ui/dom";
import { ROLES } from "./fields";

type Roles = DealForm["columns"];

const MOST_COLUMNS = 100;
const CHOICES: Choices = [["", "As its heading says"], ...Object.entries(ROLES)];

/** A heading that has a role is listed even if the sheet has lost it, so that the role can be taken off. */
export function showColumns(
  headings: string[],
  roles: Roles,
  mayChange: (heading: string) => boolean,
  picked: (roles: Roles) => void,
): void {
  const place = byId("column-roles");
  const given = new Map(roles);
  const all = [...new Set([...headings.slice(0, MOST_COLUMNS), ...given.keys()])];
  const focused = place.querySelector("label:focus-within span")?.textContent;
  const view = (heading: string): HTMLElement =>
    labelledSelect(heading, CHOICES, given.get(heading) ?? "", (role) => {
      if (mayChange(heading)) {
        given.set(heading, role as ColumnRole);
      }
      picked(
        all.flatMap((it): Roles => (given.get(it) ? [[it, given.get(it) as ColumnRole]] : [])),
      );
    });
  place.oninput = (event) => event.stopPropagation();
  place.replaceChildren(...all.map(view));
  place.querySelectorAll("select")[all.indexOf(focused ?? "")]?.focus();
  byId("columns").hidden = all.length === 0;
}
