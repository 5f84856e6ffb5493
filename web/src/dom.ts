// Small helpers for the page. Text always goes in as text.

import type { Fault, Fields } from "./protocol";

/** How long typing must pause before the work starts. */
export const TYPING_PAUSE_MS = 600;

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

function controls(form: HTMLFormElement): NodeListOf<HTMLInputElement> {
  return form.querySelectorAll("[name]");
}

/** `Shape` names the fields that the form has in index.html. */
export function readFields<Shape extends Fields = Fields>(form: HTMLFormElement): Shape {
  const entries = [...controls(form)].map((control) => [
    control.name,
    control.type === "checkbox" ? control.checked : control.value,
  ]);
  return Object.fromEntries(entries);
}

/** Fields that are not given go back to how the page starts. */
export function writeFields(form: HTMLFormElement, fields: Fields): void {
  form.reset();
  for (const control of controls(form)) {
    const value = fields[control.name];
    if (value !== undefined && control.type === "checkbox") {
      control.checked = value === true || value === "true";
    } else if (value !== undefined) {
      control.value = String(value);
    }
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0) {
      control.selectedIndex = 0;
    }
  }
}

/** A message of the engine as a sentence, with what stands in backticks set as code. */
export function sentence(text: string): (Node | string)[] {
  const whole = text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
  return whole.split("`").map((part, at) => (at % 2 === 1 ? make("code", {}, part) : part));
}

export function faultView(fault: Fault, ...actions: Node[]): HTMLElement {
  const hint = fault.kind === "memory" ? "try something smaller" : fault.hint;
  const details = [...fault.notes, ...(hint ? [hint] : [])];
  return make(
    "div",
    { className: `fault ${fault.kind}`, role: "alert" },
    make("p", { className: "cause" }, ...sentence(fault.message)),
    ...details.map((detail) => make("p", {}, ...sentence(detail))),
    ...actions,
  );
}

export function download(name: string, contents: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Has the button ask for a file, through the hidden field. */
export function onFile(button: string, field: string, open: (file: File) => void): void {
  const picker = byId<HTMLInputElement>(field);
  byId(button).onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (file) {
      open(file);
    }
  };
}

export function freshSeed(): string {
  return String(crypto.getRandomValues(new BigUint64Array(1))[0]);
}

/** Calls `action` once the calls have paused for this long. */
export function debounced(action: () => void, milliseconds: number): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
