// Documents in the browser's storage, each under a key of its own. Every later release must read them.

import { type Fields, isFields, parsed, type ToolName } from "./fields";

const VERSION = 2;
const PREFIX = "evenhand.document.";

export interface SavedDocument {
  id: string;
  tool: ToolName;
  /** What the user has called it, if anything. */
  name: string;
  fields: Fields;
  /** In milliseconds since 1970. */
  created: number;
  changed: number;
  /** It is new whenever the fields are, so that a browser tab can tell another's change. */
  revision: string;
  /** When the browser tab that last changed it had opened it. */
  opened: number;
}

/** A browser may refuse its storage, or have it full. */
class SafeStorage {
  readonly #kind: "localStorage" | "sessionStorage";

  constructor(kind: "localStorage" | "sessionStorage") {
    this.#kind = kind;
  }

  keys(): string[] {
    return this.#tried((storage) => Object.keys(storage)) ?? [];
  }

  get(key: string): string | undefined {
    return this.#tried((storage) => storage.getItem(key)) ?? undefined;
  }

  /** Gives whether it was kept. */
  set(key: string, text: string): boolean {
    const set = (storage: Storage): true => {
      storage.setItem(key, text);
      return true;
    };
    return this.#tried(set) ?? false;
  }

  remove(key: string): void {
    this.#tried((storage) => storage.removeItem(key));
  }

  #tried<Result>(action: (storage: Storage) => Result): Result | undefined {
    try {
      return action(window[this.#kind]);
    } catch {
      return undefined;
    }
  }
}

/** What all browser tabs share, and what each has to itself. */
export const [shared, own] = [new SafeStorage("localStorage"), new SafeStorage("sessionStorage")];

export function freshId(): string {
  return (crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n).toString(36);
}

/** One of a later version is left alone. */
export function load(id: string): SavedDocument | undefined {
  const { version, ...stored } = Object(parsed(shared.get(PREFIX + id)));
  return version === VERSION && isFields(stored.fields) ? { ...stored, id } : undefined;
}

/** Gives whether it was kept. */
export function store({ id, ...rest }: SavedDocument): boolean {
  return shared.set(PREFIX + id, JSON.stringify({ version: VERSION, ...rest }));
}

export function remove(id: string): void {
  shared.remove(PREFIX + id);
}

/** The latest first. */
export function documentsOf(tool: ToolName): SavedDocument[] {
  const ids = shared.keys().filter((key) => key.startsWith(PREFIX));
  const all = ids.flatMap((key) => load(key.slice(PREFIX.length)) ?? []);
  return all.filter((saved) => saved.tool === tool).sort((a, b) => b.changed - a.changed);
}
