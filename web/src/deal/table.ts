// The deal as a table whose cells can be fixed or cleared.

import { make } from "../dom";
import type { DealTable, Edit } from "../protocol";

/** More fields than this would make the page slow. */
const [MOST_CELLS, MOST_ROUNDS] = [3_000, 120];

function cellView(
  label: string,
  given: string,
  dealt: string,
  edited: (text: string) => void,
): HTMLElement {
  const field = make("input", {
    value: given || dealt,
    ariaLabel: label,
    autocomplete: "off",
    spellcheck: false,
  });
  const pin = make("button", {
    type: "button",
    className: "pin",
    ariaLabel: `Fix ${label}`,
    title: "Keep this in the next draw",
  });
  const show = (text: string): void => {
    pin.ariaPressed = String(text !== "");
    field.size = Math.min(Math.max(field.value.length, 4), 24);
  };
  const edit = (text: string): void => {
    show(text);
    edited(text);
  };
  field.oninput = () => edit(field.value.trim());
  pin.onclick = () => edit(pin.ariaPressed === "true" ? "" : field.value.trim());
  show(given);
  return make("td", {}, make("div", {}, field, pin));
}

export function tableView(table: DealTable, edited: (edit: Edit) => void): HTMLElement[] {
  const headings = table.headings.slice(0, MOST_ROUNDS);
  const players = table.players.slice(0, Math.floor(MOST_CELLS / headings.length));
  const rows = players.map((player, row) => {
    const cells = headings.map((heading, round) => {
      const [given, dealt] = [table.given[row]?.[round], table.drawn?.cells[row]?.[round]];
      return cellView(`${player}, ${heading}`, given ?? "", dealt ?? "", (text) =>
        edited([player, round, text]),
      );
    });
    return make("tr", {}, make("th", { scope: "row" }, player), ...cells);
  });
  const top = ["Player", ...headings].map((heading) => make("th", { scope: "col" }, heading));
  const whole = make("table", { className: "sheet" }, make("tr", {}, ...top), ...rows);
  const onclick = (): void => {
    for (const pin of whole.querySelectorAll<HTMLElement>('.pin[aria-pressed="false"]')) {
      pin.click();
    }
  };
  const pinAll = make("button", { type: "button", onclick }, "Pin all");
  const isCut = players.length < table.players.length || headings.length < table.headings.length;
  const note = isCut
    ? `These are the first ${players.length} players and ${headings.length} rounds. The download has them all.`
    : "The next draw keeps the cells that are pinned or typed in, and deals all the others. Type - for away.";
  return [
    make("div", { className: "table" }, whole),
    ...(isCut ? [] : [pinAll]),
    make("p", { className: "method" }, note),
  ];
}
