// Opening and downloading files.

import { byId, make } from "./dom";

/** Few enough that four bytes for each fit in any system's limit. */
const MOST_LETTERS = 56;

/** Without it, Excel reads UTF-8 as another encoding. */
const BYTE_ORDER_MARK = "\ufeff";

const TYPES = {
  csv: "text/csv",
  game: "text/plain",
  html: "text/html",
  ics: "text/calendar",
  json: "application/json",
  txt: "text/plain",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

/** The file is named after its `subject`, which may be cut short, and the `kind` of thing that it is. */
export function download(
  [subject, kind = ""]: string[],
  ending: keyof typeof TYPES,
  contents: BlobPart,
): void {
  const words = `${[...(subject ?? "")].slice(0, MOST_LETTERS).join("")} ${kind}`;
  const stem =
    words
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-") ?? "evenhand";
  const parts = ending === "csv" ? [BYTE_ORDER_MARK, contents] : [contents];
  const href = URL.createObjectURL(new Blob(parts, { type: TYPES[ending] }));
  make("a", { href, download: `${stem}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The file's name without its ending. */
export const stemOf = ({ name }: File): string => name.replace(/\.[^.]*$/, "");

/** Has the button ask for a file, through the hidden field. */
export function onFile(button: string, field: string, open: (file: File) => void): void {
  const picker = byId<HTMLInputElement>(field);
  byId(button).onclick = () => picker.click();
  picker.oninput = (event) => event.stopPropagation();
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (file) {
      open(file);
    }
  };
}
