// The page: its tools, and links to what they show.

import { DealTab } from "./deal/tab";
import { Documents, type Setup } from "./documents/documents";
import type { Runner } from "./engine/runner";
import type { Catalogue } from "./engine/types";
import { examples, OddsTab } from "./odds/tab";
import { PilesTab } from "./piles";
import { TOOLS, type ToolName, toolNamed } from "./saved/fields";
import { DAMAGED, type Link, linkTo } from "./saved/link";
import { migrate } from "./saved/migrate";
import { own, shared } from "./saved/store";
import { byId } from "./ui/dom";
import { clearNotice, copyLink, notify } from "./ui/messages";

/** Where the tool on screen is noted, as a link's fields. */
const SHOWN = "evenhand.shown";

const UNMIGRATED =
  "Some older drafts are not listed yet, since this browser's storage is full. Delete a document, and reload.";

export class Page {
  readonly #tools: Record<ToolName, Documents>;
  #current: ToolName = "odds";

  constructor(catalogue: Catalogue, checker: Runner) {
    const { shown, isWhole } = migrate();
    const documents = (name: ToolName, setup: Setup): Documents =>
      new Documents(name, setup, shown.get(name));
    this.#tools = {
      odds: documents("odds", {
        tool: (host) => new OddsTab(catalogue, checker, host),
        picker: "gallery",
        examples: examples(catalogue),
      }),
      deal: documents("deal", { tool: (host) => new DealTab(host), picker: "deals" }),
      piles: documents("piles", { tool: (host) => new PilesTab(host), picker: "questions" }),
    };
    for (const [at, name] of TOOLS.entries()) {
      byId(`${name}-tab`).onclick = () => this.#pick(name);
      byId(`${name}-tab`).onkeydown = ({ key }) => {
        const to = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[key];
        const next = to === undefined ? undefined : TOOLS.at(to % TOOLS.length);
        if (next) {
          this.#pick(next);
          byId(`${next}-tab`).focus();
        }
      };
    }
    byId("share").onclick = () => {
      const { fields, caution } = this.#tools[this.#current].tool.link();
      copyLink(linkTo(this.#current, fields), caution ?? "It holds all that is filled in here.");
    };
    if (!isWhole) {
      notify(UNMIGRATED);
    }
  }

  /** Shows what the link holds as a new document, or else the tool that was last on screen. */
  follow(link: Link | undefined): void {
    const name = link && "tab" in link ? toolNamed(link.tab) : undefined;
    if (link && name && "tab" in link) {
      this.#show(name);
      // From here on it is a document, so that a reload keeps any changes to it.
      history.replaceState(null, "", location.pathname + location.search);
      this.#tools[name].add(link.fields);
    } else {
      const last = new URLSearchParams(own.get(SHOWN) ?? shared.get(SHOWN)).get("tab");
      this.#show(toolNamed(last) ?? "odds");
    }
    this.#tools[this.#current].appear();
    if (link && "refusal" in link) {
      notify(link.refusal);
    } else if (link && (link.doubt || !name)) {
      notify(link.doubt ?? DAMAGED);
    }
  }

  #pick(name: ToolName): void {
    clearNotice();
    this.#show(name);
    this.#tools[name].appear();
  }

  #show(shown: ToolName): void {
    this.#current = shown;
    for (const storage of [own, shared]) {
      storage.set(SHOWN, `v=1&tab=${shown}`);
    }
    for (const name of TOOLS) {
      byId(name).hidden = name !== shown;
      byId(`${name}-tab`).ariaSelected = String(name === shown);
      byId(`${name}-tab`).tabIndex = name === shown ? 0 : -1;
    }
  }
}
