// A deal's document: the form as it stands, and the last draw that was made from it.
//
// A draw is kept as the fields that it was made from and its seed. So no change to the form loses it.

import type { DealForm, Drawn } from "../engine/types";
import { type Fields, isFields, parsed } from "../saved/fields";
import type { Form } from "../ui/form";
import { askTheSame, type Edit, editsIn, formOf, isTicked } from "./fields";

export class DealState {
  readonly form: Form;
  #last: { fields: Fields; seed: string } | undefined;

  constructor(form: Form) {
    this.form = form;
  }

  /** `drawn` is the seed of a draw from these very fields. An earlier one is in `last`. */
  read(): Fields {
    const fields = this.form.read();
    const last = this.isCurrent ? undefined : this.#lastFields();
    const drawn = this.isCurrent ? (this.#last?.seed ?? "") : "";
    return { ...fields, drawn, last: last ? JSON.stringify(last) : "" };
  }

  write(fields: Fields): void {
    const earlier = parsed(fields.last);
    const last = fields.drawn || !isFields(earlier) ? fields : earlier;
    // Going through the form gives them every field, and in its order.
    this.form.write(last);
    this.#last = last.drawn ? { fields: this.form.read(), seed: String(last.drawn) } : undefined;
    this.form.write(fields);
  }

  get now(): DealForm {
    return formOf(this.form.read());
  }

  /** What the last draw was made from, with its seed. */
  get last(): DealForm | undefined {
    const fields = this.#lastFields();
    return fields && { ...formOf(fields), seed: String(fields.drawn) };
  }

  /** Whether the last draw is from the form as it stands. */
  get isCurrent(): boolean {
    return this.#last !== undefined && askTheSame(this.#last.fields, this.form.read());
  }

  get isSecret(): boolean {
    return isTicked(this.form.text("secret"));
  }

  set edits(edits: Edit[]) {
    this.form.change({ edits: JSON.stringify(edits) });
  }

  /** A draw has been made from the form as it stands. */
  drew(seed: string): void {
    this.#last = { fields: this.form.read(), seed };
  }

  forgetDraw(): void {
    this.#last = undefined;
  }

  goBack(): void {
    this.form.write(this.#lastFields() ?? this.form.read());
  }

  /** The cells that the last draw dealt, and over them those that have been edited since. */
  cellsOf({ players, cells, history }: Drawn): Edit[] {
    const dealt = players.flatMap((name, at) =>
      (cells[at] ?? []).map((text, round): Edit => [name, round, text]).slice(history),
    );
    const old = new Set(editsIn(this.#last?.fields ?? {}).map((edit) => JSON.stringify(edit)));
    return [...dealt, ...this.now.edits.filter((edit) => !old.has(JSON.stringify(edit)))];
  }

  /** Whether it is secret is a matter of the screen, so that follows the form. */
  #lastFields(): Fields | undefined {
    return this.#last && { ...this.#last.fields, secret: this.isSecret, drawn: this.#last.seed };
  }
}
