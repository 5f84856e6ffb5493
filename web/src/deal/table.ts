// The deal as a table, in which cells are fixed, cleared, or marked as away.

import { button, type Choices, labelledSelect, make, row, table } from "../ui/dom";
import { AWAY, type Cell, cellsOf, editsFor, type Sources } from "./cells";
import type { Edit } from "./fields";

/** More fields than this at once would make the page slow. */
const [MOST_CELLS, MOST_ROUNDS] = [2_400, 60];

export interface Shown extends Sources {
  /** Whether the last draw is from the form as it stands. */
  isCurrent: boolean;
  isSecret: boolean;
  isMended: boolean;
}

interface Field extends Cell {
  label: string;
  shown: string;
  isHistory: boolean;
  set(fixed: string): void;
}

function toggle(className: string, ariaLabel: string, title: string): HTMLButtonElement {
  return make("button", { type: "button", className, ariaLabel, title });
}

function cellView(cell: Field, isSecret: boolean): HTMLElement {
  const { label, own } = cell;
  let { fixed } = cell;
  const field = make("input", { ariaLabel: label, autocomplete: "off", spellcheck: false });
  const pin = toggle("pin", `Fix ${label}`, "Keep this in the next draw");
  const away = toggle("away", `Away: ${label}`, "Away");
  const show = (text: string | undefined): void => {
    const hidden = fixed === AWAY ? "away" : (text ?? "") === "" ? "" : "hidden";
    field.value = isSecret ? hidden : (text ?? field.value);
    field.style.width = `${Math.min(Math.max(field.value.length, 3), 24) + 1.5}ch`;
    pin.ariaPressed = String(fixed !== "" && fixed !== AWAY);
    away.ariaPressed = String(fixed === AWAY);
  };
  const set = (now: string, text?: string): void => {
    fixed = now;
    show(text);
    cell.set(now);
  };
  field.readOnly = isSecret;
  field.oninput = () => set(field.value.trim());
  pin.onclick = () => set(pin.ariaPressed === "true" ? "" : field.value.trim());
  away.onclick = () => {
    const back = own === AWAY ? "" : own;
    return fixed === AWAY ? set(back, back) : set(AWAY, AWAY);
  };
  show(cell.shown);
  // In history, a stray click would take the place of a cell that nobody can see.
  return make("div", {}, field, ...(isSecret ? (cell.isHistory ? [] : [away]) : [pin, away]));
}

/** Choices of where to begin, if not all `names` fit at once. */
function pages(names: string[], size: number): Choices {
  const starts = Array.from({ length: Math.ceil(names.length / size) }, (_, page) => page * size);
  return starts.map((at) => [`${at}`, `${names[at]} to ${names.slice(at, at + size).at(-1)}`]);
}

export class DealTable {
  readonly #place: HTMLElement;
  readonly #sources: () => Shown | undefined;
  readonly #edited: (edits: Edit[]) => void;
  /** The first player and the first round on screen. */
  #first = { Players: 0, Rounds: 0 };

  /** `edited` is given all the edits. The table shows them already. */
  constructor(
    place: HTMLElement,
    sources: () => Shown | undefined,
    edited: (edits: Edit[]) => void,
  ) {
    [this.#place, this.#sources, this.#edited] = [place, sources, edited];
  }

  show(): void {
    const sources = this.#sources();
    const scrolled = this.#place.querySelector(".table");
    const [left, top] = [scrolled?.scrollLeft ?? 0, scrolled?.scrollTop ?? 0];
    const focused = this.#place.querySelector(":focus")?.ariaLabel;
    this.#place.replaceChildren(...(sources ? this.#views(sources) : []));
    this.#place.querySelector(".table")?.scrollTo(left, top);
    const controls = [...this.#place.querySelectorAll<HTMLElement>(".table [aria-label]")];
    controls.find(({ ariaLabel }) => ariaLabel === focused)?.focus({ preventScroll: true });
  }

  #views(sources: Shown): HTMLElement[] {
    const { players, headings, history } = sources.table;
    const width = Math.min(headings.length, MOST_ROUNDS);
    const height = Math.floor(MOST_CELLS / width);
    const pagers: HTMLElement[] = [];
    const page = (what: "Players" | "Rounds", names: string[], size: number): number[] => {
      const first = this.#first[what] < names.length ? this.#first[what] : 0;
      const turn = (value: string): void => {
        this.#first[what] = Number(value);
        this.show();
      };
      if (names.length > size) {
        pagers.push(labelledSelect(`${what} shown`, pages(names, size), `${first}`, turn));
      }
      return names.slice(first, first + size).map((_, at) => first + at);
    };
    const [rows, rounds] = [page("Players", players, height), page("Rounds", headings, width)];
    const cellAt = this.#fields(sources);
    const line = (player: number): (Node | string)[] => [
      players[player] ?? "",
      ...rounds.map((round) => cellView(cellAt(player, round), sources.isSecret)),
    ];
    const top = rounds.map((round) => headings[round] + (round < history ? " (history)" : ""));
    const keeping = sources.isMended
      ? "Mending may change any filled cell, but changes as few as it can."
      : "A new draw keeps the cells that are pinned or typed in.";
    const help = `Click ⊘ to mark somebody away. ${sources.isSecret ? "The draw stays hidden here." : keeping}`;
    return [
      row(...pagers),
      table(["Player", ...top], rows.map(line), { className: "sheet" }),
      make("p", { className: "method" }, help),
      ...(sources.drawn && !sources.isSecret ? [button("Pin all", () => this.#pinAll())] : []),
    ];
  }

  #fields(sources: Shown): (player: number, round: number) => Field {
    const [{ table, isCurrent }, cellAt] = [sources, cellsOf(sources)];
    return (player, round) => {
      const [name = "", cell] = [table.players[player], cellAt(player, round)];
      const set = (text: string): void => {
        const others = (this.#sources()?.edits ?? []).filter(
          (it) => it[0] !== name || it[1] !== round,
        );
        this.#edited(text === cell.own ? others : [...others, [name, round, text]]);
      };
      const [label, shown] = [
        `${name}, ${table.headings[round]}`,
        isCurrent ? cell.dealt : cell.standing,
      ];
      return { ...cell, label, shown, isHistory: round < table.history, set };
    };
  }

  #pinAll(): void {
    const sources = this.#sources();
    if (sources) {
      this.#edited(editsFor(sources, ({ standing }) => standing));
      this.show();
    }
  }
}
