// A workbook with several tabs of text, which the product itself never writes.

import { crc32 } from "node:zlib";

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** Each number is its value and its size in bytes. */
const record = (...numbers: [number, 2 | 4][]) =>
  Buffer.concat(numbers.map(([value, size]) => Buffer.from(Uint32Array.of(value).buffer, 0, size)));

function zip(files: Record<string, string>) {
  const [parts, directory]: Buffer[][] = [[], []];
  for (const [path, text] of Object.entries(files)) {
    const [name, data] = [Buffer.from(path), Buffer.from(text)];
    const entry = record(
      [20, 2],
      [0, 4],
      [0x210000, 4],
      [crc32(data), 4],
      [data.length, 4],
      [data.length, 4],
      [name.length, 4],
    );
    const at = Buffer.concat(parts).length;
    directory.push(
      record([0x02014b50, 4], [20, 2]),
      entry,
      record([0, 2], [0, 4], [0, 4], [at, 4]),
      name,
    );
    parts.push(record([0x04034b50, 4]), entry, name, data);
  }
  const [body, index, count] = [
    Buffer.concat(parts),
    Buffer.concat(directory),
    Object.keys(files).length,
  ];
  const end = record(
    [0x06054b50, 4],
    [0, 4],
    [count, 2],
    [count, 2],
    [index.length, 4],
    [body.length, 4],
    [0, 2],
  );
  return Buffer.concat([body, index, end]);
}

export function workbook(tabs: Record<string, string[][]>) {
  const all = Object.entries(tabs);
  const each = (make: (name: string, at: number) => string) =>
    all.map(([name], at) => make(name, at + 1)).join("");
  const cell = (text: string) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const rows = (rows: string[][]) =>
    rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("");
  const link = (id: string, type: string, to: string) =>
    `<Relationship Id="${id}" Type="${LINKS}/${type}" Target="${to}"/>`;
  return zip({
    "_rels/.rels": `<Relationships>${link("w", "officeDocument", "xl/workbook.xml")}</Relationships>`,
    "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${LINKS}"><sheets>${each((name, at) => `<sheet name="${name}" sheetId="${at}" r:id="s${at}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, at) => link(`s${at}`, "worksheet", `worksheets/sheet${at}.xml`))}</Relationships>`,
    ...Object.fromEntries(
      all.map(([, cells], at) => [
        `xl/worksheets/sheet${at + 1}.xml`,
        `<worksheet ${MAIN}><sheetData>${rows(cells)}</sheetData></worksheet>`,
      ]),
    ),
  });
}
