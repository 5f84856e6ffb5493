// A form's fields, by name.

import type { Fields } from "../saved/fields";
import { byId } from "./dom";

/** How long typing must pause before the work starts. */
const TYPING_PAUSE_MS = 600;

export class Form {
  readonly element: HTMLFormElement;
  readonly #first: Fields;

  constructor(id: string, submit: () => void) {
    this.element = byId(id);
    this.#first = this.read();
    this.element.onsubmit = (event) => {
      event.preventDefault();
      submit();
    };
  }

  get controls(): HTMLInputElement[] {
    return [...this.element.querySelectorAll<HTMLInputElement>("[name]")];
  }

  read(): Fields {
    const controls = this.controls.filter(({ type, checked }) => type !== "radio" || checked);
    return Object.fromEntries(
      controls.map(({ name, type, checked, value }) => [
        name,
        type === "checkbox" ? checked : value,
      ]),
    );
  }

  text(name: string): string {
    return String(this.read()[name] ?? "");
  }

  /** Fields that are not given go back to how the page starts. */
  write(fields: Fields): void {
    // A text that stays the same is not touched, since it would lose its caret and its undoing.
    const isText = (name: string): boolean =>
      this.element.querySelector(`textarea[name="${name}"]`) !== null;
    this.change(
      Object.fromEntries(
        Object.entries(this.#first).filter(([name]) => !isText(name) || !(name in fields)),
      ),
    );
    this.change(fields);
  }

  /** A value that is not on offer leaves its field as it is. */
  change(fields: Fields): void {
    for (const control of this.controls.filter(({ name }) => name in fields)) {
      const [old, value] = [control.value, String(fields[control.name])];
      if (control.type === "checkbox") {
        control.checked = value === "true";
      } else if (control.type === "radio") {
        control.checked ||= value === old;
      } else if (value !== old) {
        control.value = value;
        if (control instanceof HTMLSelectElement && control.selectedIndex < 0) {
          control.value = old;
        }
      }
    }
  }
}

/** Does something once the calls to `start` have paused. */
export class Debounce {
  readonly #action: () => void;
  readonly #milliseconds: number;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(action: () => void, milliseconds = TYPING_PAUSE_MS) {
    [this.#action, this.#milliseconds] = [action, milliseconds];
  }

  start(): void {
    this.cancel();
    this.#timer = setTimeout(this.#action, this.#milliseconds);
  }

  cancel(): void {
    clearTimeout(this.#timer);
  }
}

export function freshSeed(): string {
  return String(crypto.getRandomValues(new BigUint64Array(1))[0]);
}
