// What a player sees of a game as they choose.

import type { Variable } from "../engine/types";
import { make, table } from "../ui/dom";

/** A larger array would bury the options. */
const MOST_CELLS = 400;

const CELL = /^(.+)\[([^,]+)(?:, ?(.+))?\]$/;

/** The first index runs across, and any other upwards, as on a board. */
function arrayView(title: string, cells: Variable[]): HTMLElement {
  const places = cells.map(({ name }) => CELL.exec(name) ?? []);
  const [across, up] = [2, 3].map((part) => [...new Set(places.map((it) => it[part] ?? ""))]);
  const values = new Map(places.map((it, at) => [`${it[2]} ${it[3] ?? ""}`, cells[at]?.value]));
  const line = (y: string): string[] => [
    y,
    ...(across ?? []).map((x) => values.get(`${x} ${y}`) ?? ""),
  ];
  return table([title, ...(across ?? [])], (up ?? []).reverse().map(line));
}

const isTruth = ({ value }: Variable): boolean => value === "true" || value === "false";

/** Arrays of truth values are one board, with a mark for each player whose cell is true. */
function asBoards(position: Variable[], own: number): Variable[] {
  const hasOneRival = position.every(({ seat }) => (seat ?? 0) < 2);
  const [others, marks] = [[] as Variable[], new Map<string, string>()];
  for (const variable of position) {
    const { seat, name, value } = variable;
    if (isTruth(variable) && CELL.test(name)) {
      const mark = seat === null || seat === own ? "●" : hasOneRival ? "○" : `${seat} `;
      marks.set(name, (marks.get(name) ?? "") + (value === "true" ? mark : ""));
    } else {
      others.push(variable);
    }
  }
  return [
    ...[...marks].map(([name, mark]) => ({ seat: null, name, value: mark || "·" })),
    ...others,
  ];
}

export function positionView(position: Variable[], own: number): HTMLElement {
  const whose = (seat: number | null): string =>
    seat === null ? "" : seat === own ? "Your " : `Seat ${seat}'s `;
  const [arrays, values] = [new Map<string, Variable[]>(), [] as HTMLElement[]];
  for (const variable of asBoards(position, own)) {
    const { seat, name, value } = variable;
    const array = CELL.exec(name)?.[1];
    if (array === undefined) {
      values.push(make("li", {}, `${whose(seat)}${name}: `, make("strong", {}, value)));
    } else {
      const cells = arrays.get(whose(seat) + array) ?? [];
      arrays.set(whose(seat) + array, cells);
      cells.push(variable);
    }
  }
  const views = [...arrays].map(([title, cells]) =>
    cells.length <= MOST_CELLS
      ? arrayView(title, cells)
      : make("p", { className: "method" }, `${title} is too large to show.`),
  );
  const hasMarks = position.some((it) => it.seat !== null && isTruth(it) && CELL.test(it.name));
  const key = make("p", { className: "method" }, "● is yours. ○ or a seat's number is another's.");
  return make(
    "div",
    { className: "position" },
    make("ul", {}, ...values),
    ...views,
    ...(hasMarks ? [key] : []),
  );
}
