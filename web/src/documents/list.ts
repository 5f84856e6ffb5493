// The list in which a tool's documents are opened, renamed and deleted.

import type { ToolName } from "../saved/fields";
import { documentsOf, load, remove, type SavedDocument, store } from "../saved/store";
import { labelsOf, titleOf } from "../saved/titles";
import { button, byId, make } from "../ui/dom";
import { quiet } from "../ui/messages";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export interface ListActions {
  open(saved: SavedDocument): void;
  renamed(): void;
  deleted(id: string): void;
}

export function showList(tool: ToolName, heading: string, actions: ListActions): void {
  const [dialog, list] = [byId<HTMLDialogElement>("documents"), byId("documents-list")];
  const documents = documentsOf(tool);
  const labels = labelsOf(documents);
  const entry = (saved: SavedDocument): HTMLElement => {
    const [{ id }, placeholder] = [saved, titleOf(tool, saved.fields)];
    const name = make("input", { value: labels.get(id), placeholder, ariaLabel: "Name" });
    // Another browser tab may have changed it since the list was made.
    const latest = (): SavedDocument => load(id) ?? saved;
    name.oninput = () => {
      store({ ...latest(), name: name.value.trim() });
      actions.renamed();
    };
    const open = button("Open", () => {
      dialog.close();
      actions.open(latest());
    });
    const discard = button("Delete", () => {
      if (confirm(`Delete “${name.value || placeholder}”? This cannot be undone.`)) {
        remove(id);
        item.remove();
        actions.deleted(id);
        byId("documents-close").focus();
      }
    });
    const when = make("span", { className: "method" }, WHEN.format(saved.changed));
    const item = make("li", {}, name, when, open, discard);
    return item;
  };
  byId("documents-heading").textContent = heading;
  list.replaceChildren(
    documents.length > 0
      ? make("ul", {}, ...documents.map(entry))
      : quiet("there are none yet. Whatever you change is kept here"),
  );
  dialog.showModal();
}
