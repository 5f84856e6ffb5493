// Small helpers for making elements. Text always goes in as text.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const element = document.getElementById(id);
  if (element === null) {
    throw new Error(`the page has no #${id}`);
  }
  return element as Kind;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(text: string, onclick: () => void, className = ""): HTMLButtonElement {
  return make("button", { type: "button", className, onclick }, text);
}

export function row(...children: (Node | string)[]): HTMLElement {
  return make("div", { className: "row" }, ...children);
}

/** Each choice is a value and its text. */
export type Choices = (readonly [value: string, text: string])[];

/** It stays as it is if it has these choices already, since it may be open. */
export function offer(select: HTMLSelectElement, choices: Choices, value: string): void {
  const present = [...select.options].map((option) => [option.value, option.text]);
  if (JSON.stringify(present) !== JSON.stringify(choices)) {
    select.replaceChildren(...choices.map(([value, text]) => new Option(text, value)));
  }
  select.value = choices.some(([known]) => known === value) ? value : (choices[0]?.[0] ?? "");
}

export function labelledSelect(
  label: string,
  choices: Choices,
  value: string,
  picked: (value: string) => void = () => {},
): HTMLLabelElement {
  const select = make("select", { onchange: () => picked(select.value) });
  offer(select, choices, value);
  return make("label", {}, make("span", {}, label), select);
}

/** A table that may be wider than the screen. Each row's first cell heads it, if `hasRowHeadings`. */
export function table(
  headings: (Node | string)[],
  rows: (Node | string)[][],
  { className = "", hasRowHeadings = true } = {},
): HTMLElement {
  const top = headings.map((heading) => make("th", { scope: "col" }, heading));
  const cell = (content: Node | string, at: number): HTMLElement =>
    at === 0 && hasRowHeadings ? make("th", { scope: "row" }, content) : make("td", {}, content);
  const lines = [top, ...rows.map((cells) => cells.map(cell))].map((all) => make("tr", {}, ...all));
  return make("div", { className: "table" }, make("table", { className }, ...lines));
}
