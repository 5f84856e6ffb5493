// Picking styles of play. A style is kept as it is written in rules and reports, such as `hold_at:20`.

import type { Outline } from "../engine/types";
import { button, type Choices, labelledSelect, make } from "../ui/dom";

/** A game with more seats has one style for everyone, unless a link says otherwise. */
const MOST_SEATS = 24;
const EACH_SEAT = ",";
const USUAL_PLAYOUTS = "1000";

const NUMBER = /^-?\d[\d_e^]*$/;

const numbersByStyle = (strategies: Outline["strategies"]): Map<string, string[]> =>
  new Map([["search", ["playouts"]], ...strategies]);

/** What the user must still type before these styles can be played, if anything. */
export function missingNumber(styles: string[], { strategies }: Outline): string | undefined {
  for (const [name = "", ...numbers] of styles.map((style) => style.split(":"))) {
    const wanted =
      name === "search" && numbers.length === 0 ? [] : numbersByStyle(strategies).get(name);
    const missing = wanted?.find((_, at) => !NUMBER.test(numbers[at] ?? ""));
    if (missing !== undefined) {
      return `give \`${name}\` one whole number for “${missing}”`;
    }
  }
  return undefined;
}

export const searches = (style: string): boolean => style.split(":")[0] === "search";

export const listOf = (styles: string): string[] => styles.split(",").filter(Boolean);

/** One for everyone, or one for each seat, even if the number of seats has changed. */
export function seated(styles: string, { players, hasChoices }: Outline): string[] {
  const all = hasChoices ? listOf(styles) : [];
  if (all.length < 2 || players === 0) {
    return [all[0] ?? "best"];
  }
  return Array.from({ length: players }, (_, seat) => all[seat] ?? all.at(-1) ?? "best");
}

/** A list of the styles, and a field for each number that the one picked takes. */
export function styleView(
  label: string,
  style: string,
  { strategies }: Outline,
  picked: (style: string) => void,
  others: Choices = [],
): HTMLElement {
  const numbersOf = numbersByStyle(strategies);
  const view = make("div", { className: "style" });
  let [name = "", ...numbers] = style.split(":");
  const report = (): void => {
    const all = (numbersOf.get(name) ?? []).map((_, at) => numbers[at] ?? "");
    picked(name === "search" && all[0] === "" ? name : [name, ...all].join(":"));
  };
  const fields = (): HTMLElement[] =>
    (numbersOf.get(name) ?? []).map((number, at) => {
      const placeholder = name === "search" ? USUAL_PLAYOUTS : "";
      const field = make("input", { value: numbers[at] ?? "", placeholder, className: "short" });
      field.oninput = (event) => {
        event.stopPropagation();
        const bare = field.value.trim().replace(/[, ](?=\d{3}(\D|$))/g, "");
        numbers[at] = bare === "" || NUMBER.test(bare) ? bare : "?";
        report();
      };
      return make("label", {}, number, field);
    });
  const choices: Choices = [
    ["best", "Best play"],
    ["random", "At random"],
    ["search", "Search"],
    ...strategies.map(([name]) => [name, name] as const),
    ...others,
  ];
  if (!choices.some(([known]) => known === name)) {
    choices.push([name, name]);
  }
  const list = labelledSelect(label, choices, name, (value) => {
    [name, numbers] = [value, []];
    // The list stays where it is, and so keeps the focus.
    for (const old of [...view.children].slice(1)) {
      old.remove();
    }
    view.append(...fields());
    report();
  });
  list.oninput = (event) => event.stopPropagation();
  view.append(list, ...fields());
  return view;
}

/** Fills `place` with the pickers for everyone's style, or for each seat's. */
export function showSeats(
  place: HTMLElement,
  styles: string,
  outline: Outline,
  picked: (styles: string) => void,
): void {
  const all = seated(styles, outline);
  const canDiffer = all.length > 1 || (outline.players > 1 && outline.players <= MOST_SEATS);
  const others: Choices = canDiffer ? [[EACH_SEAT, "A style for each seat"]] : [];
  const pickedForAll = (style: string): void => {
    const first = all[0] ?? "best";
    const now = style === EACH_SEAT ? seated(`${first},${first}`, outline) : [style];
    if (now.length === all.length) {
      all[0] = now[0] ?? first;
    } else {
      showSeats(place, now.join(), outline, picked);
      place.querySelector("select")?.focus();
    }
    picked(now.join());
  };
  const seatView = (style: string, seat: number): HTMLElement =>
    styleView(`Seat ${seat}`, style, outline, (style) => {
      all[seat] = style;
      picked(all.join());
    });
  const shown = all.length > 1 ? EACH_SEAT : (all[0] ?? "best");
  place.replaceChildren(
    styleView("Choices", shown, outline, pickedForAll, others),
    ...(all.length > 1 ? all.map(seatView) : []),
  );
}

/** Fills `place` with the pickers for the styles to compare. With none, the engine chooses. */
export function showCompared(
  place: HTMLElement,
  styles: string,
  outline: Outline,
  picked: (styles: string) => void,
): void {
  const all = listOf(styles);
  const change = (now: string[]): void => {
    showCompared(place, now.join(), outline, picked);
    place.querySelector("button")?.focus();
    picked(now.join());
  };
  const view = (style: string, at: number): HTMLElement => {
    const pickedOne = (style: string): void => {
      all[at] = style;
      if (style === "") {
        change(all.filter(Boolean));
      } else {
        picked(all.join());
      }
    };
    return styleView(`Style ${at + 1}`, style, outline, pickedOne, [["", "Leave out"]]);
  };
  const more =
    all.length === 0
      ? button("Choose the styles", () => change(["random", "search"]))
      : button("Add a style", () => change([...all, "random"]));
  place.replaceChildren(...all.map(view), more);
}
