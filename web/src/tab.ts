import type { Fields } from "./protocol";

/** What the page needs of each of its tabs. */
export interface Tab {
  /** All that a link or a draft holds. */
  read(): Fields;
  /** Fills the tab in. Fields that are not given take their first values. */
  write(fields: Fields): void;
  /** Works out and shows what has been filled in. */
  run(): void;
  /** What to bear in mind before passing its link on. */
  caution?(): string;
}
