// A tool with its documents: which one it shows, and the controls that pick another.

import { areSame, type Fields, replaces, type ToolName } from "../saved/fields";
import { OpenDocument } from "../saved/open";
import { documentsOf, load, remove, type SavedDocument } from "../saved/store";
import { labelsOf, titleOf } from "../saved/titles";
import { byId, make } from "../ui/dom";
import { clearNotice, clearPassingNotice, notify, notifyLastingly } from "../ui/messages";
import { showList } from "./list";
import type { Host, Tool } from "./tool";

const UNKEPT =
  "This browser will not keep this: its storage is off or full. Download your work, or delete older documents.";
const COPIED =
  "Another browser tab has changed this document, so what you see here is now a document of its own.";

/** Fields to start from, such as a bundled game. */
export interface Example {
  name: string;
  title: string;
  fields: Fields;
}

export interface Setup {
  tool(host: Host): Tool;
  /** The id of the list to pick from. */
  picker: string;
  /** The first is shown while there is no document. */
  examples?: Example[];
}

export class Documents implements Host {
  readonly tool: Tool;
  readonly #name: ToolName;
  readonly #open: OpenDocument;
  readonly #picker: HTMLSelectElement;
  readonly #examples: Example[];
  /** A tool is worked out when it is first looked at. */
  #hasRun = false;
  /** The id of each document that an edit has branched from, by the text that it then had. */
  readonly #left = new Map<string, string>();

  constructor(name: ToolName, setup: Setup, migrated: string | undefined) {
    [this.#name, this.#picker, this.#examples] = [name, byId(setup.picker), setup.examples ?? []];
    this.#open = new OpenDocument(name, migrated);
    this.tool = setup.tool(this);
    this.tool.write(this.#open.fields);
    this.#showPicker();
    this.#picker.onchange = () => {
      const { value } = this.#picker;
      const example = this.#examples.find(({ name }) => name === value);
      this.#show(example ? { fields: example.fields } : (load(value) ?? { fields: {} }), true);
    };
    byId(`${name}-new`).onclick = () => this.#show({ fields: this.tool.blank() }, false);
    byId(`${name}-list`).onclick = () => this.#showList();
    addEventListener("storage", () => this.#catchUp());
    addEventListener("pageshow", () => this.#catchUp());
    addEventListener("beforeunload", (event) => this.#open.isAtRisk && event.preventDefault());
  }

  get name(): string {
    return this.#open.name;
  }

  appear(): void {
    if (!this.#hasRun) {
      this.#hasRun = true;
      this.tool.run(false);
    }
  }

  changed(): void {
    const label = (): string => this.#open.id + titleOf(this.#name, this.#open.fields);
    const [before, fields] = [label(), this.tool.read()];
    clearPassingNotice();
    if (this.#open.id === undefined && this.tool.isEmpty?.()) {
      this.#open.open({ name: this.name, fields });
    } else if (this.#open.id === undefined || !areSame(fields, this.#open.fields)) {
      this.#open.save(fields);
    }
    if (this.#open.isAtRisk) {
      notify(UNKEPT);
    }
    // Listing them reads every document, which is too slow for each key.
    if (label() !== before) {
      this.#showPicker();
    }
  }

  branch(name = ""): void {
    this.#open.open({ name, fields: this.#open.fields });
  }

  retyped(before: string, after: string): Fields | "branched" | undefined {
    const [{ id }, earlier] = [this.#open, load(this.#left.get(after) ?? "")];
    if (earlier && earlier.id !== id) {
      clearNotice();
      this.#left.delete(after);
      // What was only a part of the text is not worth a document.
      if (id !== undefined && before.split("\n").every((line) => after.includes(line))) {
        remove(id);
      } else if (id !== undefined) {
        this.#left.set(before, id);
      }
      this.#open.open(earlier);
      this.#showPicker();
      return earlier.fields;
    }
    if (!replaces(before, after)) {
      return undefined;
    }
    if (id !== undefined) {
      this.#left.set(before, id);
      const label = this.#picker.selectedOptions[0]?.text;
      notifyLastingly(`This is now a new document. “${label}” is kept as it was.`);
    }
    this.branch();
    return "branched";
  }

  add(given: Fields, name = ""): void {
    if (!this.#mayLeave()) {
      return;
    }
    clearNotice();
    this.#left.clear();
    this.tool.write(given);
    const fields = this.tool.read();
    const same = documentsOf(this.#name).find((saved) => areSame(saved.fields, fields));
    this.#open.open(same ?? { name, fields });
    this.changed();
    this.#run(true);
  }

  all(): Fields[] {
    return documentsOf(this.#name).map(({ fields }) => fields);
  }

  #mayLeave(): boolean {
    return !this.#open.isAtRisk || confirm("This browser could not keep what is here. Leave it?");
  }

  #show(shown: Partial<SavedDocument> & { fields: Fields }, isAsked: boolean): void {
    if (this.#mayLeave()) {
      clearNotice();
      this.#left.clear();
      this.#open.open(shown);
      this.tool.write(shown.fields);
      this.#run(isAsked);
    } else {
      // The list goes back to the document that stays open.
      this.#showPicker();
    }
  }

  #run(isAsked: boolean): void {
    this.#hasRun = true;
    this.#showPicker();
    this.tool.run(isAsked);
  }

  #catchUp(): void {
    if (this.#open.reconcile()) {
      notifyLastingly(COPIED);
    }
    this.#showPicker();
  }

  #showList(): void {
    showList(this.#name, byId(`${this.#name}-list`).textContent ?? "", {
      open: (saved) => this.#show(saved, true),
      renamed: () => this.#catchUp(),
      deleted: (id) => (id === this.#open.id ? this.#show({ fields: {} }, false) : this.#catchUp()),
    });
  }

  #showPicker(): void {
    const documents = documentsOf(this.#name);
    const labels = labelsOf(documents);
    const group = (label: string, options: HTMLOptionElement[]): HTMLElement[] =>
      options.length > 0 ? [make("optgroup", { label }, ...options)] : [];
    const { id, fields } = this.#open;
    const isFirst = Object.keys(fields).length === 0;
    const example = this.#examples.find((it) => isFirst || areSame(it.fields, fields));
    const value = id ?? example?.name ?? "";
    this.#picker.replaceChildren(
      ...(value === "" ? [new Option("Not saved yet", "")] : []),
      ...group(
        "Yours",
        documents.map(({ id }) => new Option(labels.get(id), id)),
      ),
      ...group(
        "Bundled",
        this.#examples.map(({ name, title }) => new Option(title, name)),
      ),
    );
    this.#picker.value = value;
  }
}
