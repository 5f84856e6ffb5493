// A deal's document: the form as it stands, and the last draw that was made from it.
//
// A draw is kept as the fields that it was made from and its seed. So no change to the form loses it.

import type { DealForm } from "../engine/types";
import { type Fields, isFields, parsed } from "../saved/fields";
import type { Form } from "../ui/form";
import { askTheSame, formOf, isTicked, namesIn } from "./fields";

interface LastDraw {
  fields: Fields;
  seed: string;
  /** A mended deal is written into the sheet. These are the fields from before that, as JSON. */
  unmended: string;
  /** Those whose part has changed, and who have not been handed the new one. */
  toTell: string[];
}

export class DealState {
  readonly form: Form;
  #last: LastDraw | undefined;

  constructor(form: Form) {
    this.form = form;
  }

  /** `drawn` is the seed of a draw from these very fields. An earlier one is in `last`. */
  read(): Fields {
    const [fields, last] = [this.form.read(), this.#lastFields()];
    if (last && this.isCurrent) {
      return { ...last, ...fields, last: "" };
    }
    return {
      ...fields,
      drawn: "",
      unmended: "",
      toTell: "",
      last: last ? JSON.stringify(last) : "",
    };
  }

  write(fields: Fields): void {
    const earlier = parsed(fields.last);
    const last = fields.drawn || !isFields(earlier) ? fields : earlier;
    // Going through the form gives them every field, and in its order.
    this.form.write(last);
    this.#last = undefined;
    if (last.drawn) {
      this.drew(String(last.drawn), namesIn(last.toTell), String(last.unmended ?? ""));
    }
    this.form.write(fields);
  }

  get now(): DealForm {
    return formOf(this.form.read());
  }

  /** What the last draw was made from, with its seed. */
  get last(): DealForm | undefined {
    const [fields, unmended] = [this.#lastFields(), Object(parsed(this.#last?.unmended))];
    const before = { players: String(unmended.players), edits: String(unmended.edits) };
    return (
      fields && formOf({ ...fields, ...(unmended.players ? before : {}), seed: fields.drawn ?? "" })
    );
  }

  /** Whether the last draw is from the form as it stands. */
  get isCurrent(): boolean {
    return this.#last !== undefined && askTheSame(this.#last.fields, this.form.read());
  }

  get isSecret(): boolean {
    return isTicked(this.form.text("secret"));
  }

  get toTell(): string[] {
    return this.#last?.toTell ?? [];
  }

  set toTell(toTell: string[]) {
    this.#last &&= { ...this.#last, toTell };
  }

  /** A draw has been made from the form as it stands. */
  drew(seed: string, toTell: string[], unmended = ""): void {
    this.#last = { fields: this.form.read(), seed, toTell, unmended };
  }

  /** The same for a repair, which gave this sheet. Whatever comes next starts from that. */
  mended(seed: string, toTell: string[], sheet: string): void {
    const { players, edits } = this.form.read();
    this.form.change({ players: sheet, edits: "[]" });
    this.drew(seed, toTell, JSON.stringify({ players, edits }));
  }

  goBack(): void {
    this.form.write(this.#lastFields() ?? this.form.read());
  }

  /** Whether it is secret is a matter of the screen, so that follows the form. */
  #lastFields(): Fields | undefined {
    const { fields, seed = "", unmended = "" } = this.#last ?? {};
    const toTell = this.toTell.length > 0 ? JSON.stringify(this.toTell) : "";
    return fields && { ...fields, secret: this.isSecret, drawn: seed, unmended, toTell };
  }
}
