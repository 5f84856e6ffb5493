// What the page and its tools need of each other.

import type { Fields } from "../saved/fields";

export interface Tool {
  /** All that a document holds. */
  read(): Fields;
  /** Fills the tool in. Fields that are not given take their first values. */
  write(fields: Fields): void;
  /** Works out what has been filled in, and scrolls to it if the user has just `asked` for it. */
  run(isAsked: boolean): void;
  /** What a new document starts with. */
  blank(): Fields;
  /** Whether what is filled in is too little to be a document. */
  isEmpty?(): boolean;
  /** What a link needs to show the same, and what to bear in mind before passing it on. */
  link(): { fields: Fields; caution?: string };
}

/** A tool's documents. */
export interface Host {
  /** What the user has called the open one, if anything. */
  readonly name: string;
  /** Saves the tool's fields. */
  changed(): void;
  /** Leaves the open document as it was last saved. The next change starts another. */
  branch(name?: string): void;
  /**
   * The tool's main text has been edited. If another has taken its place, this branches, and gives
   * "branched". If that has been undone, it goes back to the earlier document, and gives its fields.
   */
  retyped(before: string, after: string): Fields | "branched" | undefined;
  /** Shows and saves a new document, unless one has just these fields. */
  add(fields: Fields, name?: string): void;
  /** The fields of each document, the latest first. */
  all(): Fields[];
}
