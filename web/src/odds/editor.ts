// The editor for rules, with highlighting and errors in place.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Fault } from "../engine/protocol";
import type { Catalogue, Place } from "../engine/types";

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
  readonly #extensions: Extension[];

  /** `typed` is given the text from before the change. */
  constructor(
    parent: HTMLElement,
    catalogue: Catalogue,
    typed: (before: string) => void,
    submit: () => void,
  ) {
    const run = (): boolean => {
      submit();
      return true;
    };
    this.#extensions = [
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
      EditorView.updateListener.of(({ docChanged, startState }) => {
        if (docChanged) {
          typed(startState.doc.toString());
        }
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** The text comes with a new history, so that undoing never brings in another game. */
  set text(doc: string) {
    this.#view.setState(EditorState.create({ doc, extensions: this.#extensions }));
  }

  /** Underlines the places of an error and of the warnings, and nothing else. */
  mark(error: Fault | undefined, warnings: Fault[]): void {
    const marks = (fault: Fault | undefined, severity: Diagnostic["severity"]): Diagnostic[] => {
      const message = [fault?.message, fault?.hint].filter(Boolean).join("\n");
      return fault?.place ? [{ ...this.#range(fault.place), severity, message }] : [];
    };
    const all = [...marks(error, "error"), ...warnings.flatMap((it) => marks(it, "warning"))];
    this.#view.dispatch(setDiagnostics(this.#view.state, all));
  }

  goTo(place: Place): void {
    const { from: anchor, to: head } = this.#range(place);
    this.#view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
    this.#view.focus();
  }

  /** The engine counts characters, and the editor UTF-16 units. */
  #range({ line, column, length }: Place): { from: number; to: number } {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    const offset = (count: number): number => from + [...text].slice(0, count).join("").length;
    return { from: offset(column - 1), to: offset(column - 1 + length) };
  }
}
