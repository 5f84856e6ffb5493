// The document that one tool of one browser tab has open.
//
// The tab keeps what it shows in its own storage too. So it reloads to that, and if another tab changes
// the same document, each goes on with a document of its own.

import { areSame, type Fields, isFields, parsed, type ToolName } from "./fields";
import { documentsOf, freshId, load, own, type SavedDocument, store } from "./store";

interface State {
  /** There is none for what has not been changed yet, such as a bundled game. */
  id?: string;
  /** That of the stored document which these fields come from. */
  revision?: string;
  name: string;
  opened: number;
  fields: Fields;
  /** Whether the browser has refused to store these fields. */
  isAtRisk?: boolean;
}

export class OpenDocument {
  readonly #tool: ToolName;
  readonly #key: string;
  #state: State = { name: "", opened: 0, fields: {} };

  /** It is what this tab had open, or else the document that was `migrated`, or the latest. */
  constructor(tool: ToolName, migrated: string | undefined) {
    [this.#tool, this.#key] = [tool, `evenhand.open.${tool}`];
    const state = Object(parsed(own.get(this.#key)));
    if (isFields(state.fields) && (state.id || !migrated)) {
      this.#state = state;
      this.reconcile();
    } else {
      this.open(load(state.id ?? migrated ?? "") ?? documentsOf(tool)[0] ?? { fields: {} });
    }
  }

  get id(): string | undefined {
    return this.#state.id;
  }

  get name(): string {
    return this.#state.name;
  }

  get fields(): Fields {
    return this.#state.fields;
  }

  get isAtRisk(): boolean {
    return this.#state.isAtRisk === true;
  }

  /** A stored document, or fields that become one when they are first saved. */
  open({ id, revision, name = "", fields }: Partial<SavedDocument> & { fields: Fields }): void {
    this.#state = { id, revision, name, fields, opened: Date.now() };
    this.#remember();
  }

  save(fields: Fields): void {
    this.reconcile();
    const { id = freshId(), name, opened } = this.#state;
    const [revision, changed] = [freshId(), Date.now()];
    const created = load(id)?.created ?? changed;
    const isKept = store({
      id,
      tool: this.#tool,
      name,
      fields,
      created,
      changed,
      revision,
      opened,
    });
    this.#state = {
      ...this.#state,
      ...(isKept ? { id, revision } : {}),
      fields,
      isAtRisk: !isKept,
    };
    this.#remember();
  }

  /** Takes account of what has become of the stored document. Gives whether that took a copy. */
  reconcile(): boolean {
    const { id, revision, name, fields, opened } = this.#state;
    const stored = id === undefined ? undefined : load(id);
    if (stored && (stored.revision === revision || areSame(stored.fields, fields))) {
      Object.assign(this.#state, { name: stored.name, revision: stored.revision });
    } else if (id !== undefined) {
      this.open({ name, fields });
      // A tab that came to it later has nothing of its own to keep, until it changes something.
      if (stored && opened <= stored.opened) {
        this.save(fields);
        return true;
      }
    }
    return false;
  }

  #remember(): void {
    if (!own.set(this.#key, JSON.stringify(this.#state))) {
      own.set(this.#key, JSON.stringify({ id: this.id }));
    }
  }
}
