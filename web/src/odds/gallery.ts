// The list of games: the bundled ones, and those that the user has typed in.

import { byId } from "../dom";
import type { Catalogue } from "../protocol";
import { keep, kept } from "../saved";

const SLOT = "drafts";
const MOST_DRAFTS = 50;
/** The entry for rules that are neither, as from a link. */
const OTHER = "other";

export class Gallery {
  readonly #select = byId<HTMLSelectElement>("gallery");
  readonly #games: Catalogue["games"];
  /** The rules in the editor before the latest change. */
  #shown = "";

  constructor(games: Catalogue["games"], open: (rules: string) => void) {
    this.#games = games;
    byId("bundled").append(...games.map(({ name, title }) => new Option(title, name)));
    this.#select.onchange = () => open(this.rulesOf(this.#select.value));
  }

  rulesOf(name: string): string {
    return this.#games.find((game) => game.name === name)?.rules ?? drafts()[Number(name)] ?? "";
  }

  /** Typing changes the draft in hand, or starts a new one. It never touches another. */
  typed(rules: string): void {
    const others = drafts().filter((draft) => draft !== this.#shown && draft !== rules);
    const all = [rules, ...others].slice(0, MOST_DRAFTS);
    keep(SLOT, "odds", Object.fromEntries(all.entries()));
    this.show(rules);
  }

  show(rules: string): void {
    this.#shown = rules;
    const own = drafts();
    const title = (draft: string): string => /^game +"(.{1,40}?)"/m.exec(draft)?.[1] ?? "Untitled";
    byId("drafts").replaceChildren(
      ...own.map((draft, at) => new Option(`${title(draft)} (draft)`, String(at))),
    );
    byId("drafts").hidden = own.length === 0;
    const bundled = this.#games.find((game) => game.rules === rules)?.name;
    this.#select.value = bundled ?? (own.includes(rules) ? String(own.indexOf(rules)) : OTHER);
  }
}

/** The latest first. */
function drafts(): string[] {
  return Object.values(kept(SLOT)?.fields ?? {}).map(String);
}
