// The editor for rules, with highlighting and errors in place.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import { drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Catalogue, Fault } from "../protocol";

/** Marks a change that the user did not type. */
const loaded = Annotation.define<boolean>();

/** It only picks colours. What the rules mean is the engine's business. */
function language({ keywords, builtIns }: Catalogue): StreamLanguage<unknown> {
  const token = (stream: StringStream): string | null => {
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^["“][^"”]*["”]?/)) return "string";
    if (stream.match(/^(\d*d\d+|\d[\d_]*)\b/)) return "number";
    if (stream.match(/^[\p{L}_][\p{L}\p{N}_]*/u)) {
      const word = stream.current();
      return keywords.includes(word) ? "keyword" : builtIns.includes(word) ? "atom" : null;
    }
    stream.next();
    return null;
  };
  return StreamLanguage.define({ token, languageData: { commentTokens: { line: "#" } } });
}

export class Editor {
  readonly #view: EditorView;

  constructor(parent: HTMLElement, catalogue: Catalogue, typed: () => void, submit: () => void) {
    const run = (): boolean => {
      submit();
      return true;
    };
    this.#view = new EditorView({
      parent,
      extensions: [
        lineNumbers(),
        history(),
        drawSelection(),
        bracketMatching(),
        language(catalogue),
        syntaxHighlighting(classHighlighter),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Rules" }),
        // Tab is left alone, so that the keyboard can leave the editor.
        keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
        EditorView.updateListener.of(({ docChanged, transactions }) => {
          if (docChanged && !transactions.some((change) => change.annotation(loaded))) {
            typed();
          }
        }),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  set text(insert: string) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, annotations: loaded.of(true) });
    this.mark(undefined);
  }

  /** Underlines the fault's place, or nothing. */
  mark(fault: Fault | undefined): void {
    const message = [fault?.message, fault?.hint].filter(Boolean).join("\n");
    const marks: Diagnostic[] = fault?.place
      ? [{ ...this.#range(fault.place), severity: "error", message }]
      : [];
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  goTo(place: NonNullable<Fault["place"]>): void {
    const { from: anchor, to: head } = this.#range(place);
    this.#view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
    this.#view.focus();
  }

  /** The engine counts characters, and the editor UTF-16 units. */
  #range({ line, column, length }: NonNullable<Fault["place"]>): { from: number; to: number } {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    const offset = (count: number): number => from + [...text].slice(0, count).join("").length;
    return { from: offset(column - 1), to: offset(column - 1 + length) };
  }
}
