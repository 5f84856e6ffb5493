// Turns the drafts of version 1 into documents.

import { areSame, type Fields, TOOLS, type ToolName } from "./fields";
import { checksum } from "./link";
import { load, shared, store } from "./store";
import { fromVersion1 } from "./version1";

interface Draft {
  slot: string;
  fields: Fields;
}

function fieldsIn(slot: string): Fields[] {
  const query = new URLSearchParams(shared.get(`evenhand.${slot}`));
  const { v: version, tab: _, ...fields } = Object.fromEntries(query);
  return version === "1" ? [fields] : [];
}

/** The one that was on screen comes first. */
function draftsOf(tool: ToolName): Draft[] {
  const slots = [tool, `${tool}.drawn`, `${tool}.displaced`, `${tool}.link`];
  const drafts = slots.flatMap((slot) => fieldsIn(slot).map((fields) => ({ slot, fields })));
  const typed = tool === "odds" ? fieldsIn("drafts").flatMap(Object.values) : [];
  return [...drafts, ...typed.map((rules) => ({ slot: "drafts", fields: { rules } }))];
}

/**
 * Gives the document that takes the place of each tool's draft on screen. A slot is emptied only once
 * all that it held is stored, so whatever does not fit is tried again next time.
 */
export function migrate(): { shown: Map<ToolName, string>; isWhole: boolean } {
  const [shown, now] = [new Map<ToolName, string>(), Date.now()];
  let isWhole = true;
  for (const tool of TOOLS) {
    const drafts = draftsOf(tool);
    const keep = ({ slot, fields }: Draft, at: number): boolean => {
      const covers = (other: Draft): boolean =>
        slot === "drafts" ? other.fields.rules === fields.rules : areSame(other.fields, fields);
      // The same draft gets the same id, should two browser tabs do this at once.
      const [id, time] = [checksum(JSON.stringify([tool, fields])), now - at];
      const times = { created: now + at, changed: time, opened: time };
      if (slot === tool) {
        shown.set(tool, id);
      }
      const saved = { id, tool, name: "", fields: fromVersion1(tool, fields), revision: id };
      return (
        drafts.slice(0, at).some(covers) || load(id) !== undefined || store({ ...saved, ...times })
      );
    };
    for (const slot of new Set(drafts.map(({ slot }) => slot))) {
      if (drafts.every((draft, at) => draft.slot !== slot || keep(draft, at))) {
        shared.remove(`evenhand.${slot}`);
      } else {
        isWhole = false;
      }
    }
  }
  return { shown, isWhole };
}
