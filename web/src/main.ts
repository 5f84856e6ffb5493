// The page: its tabs, links and drafts.

import { DealTab } from "./deal/tab";
import { byId, faultView, make } from "./dom";
import { OddsTab } from "./odds/tab";
import { PilesTab } from "./piles";
import type { Catalogue, Fields } from "./protocol";
import { Runner } from "./runner";
import { decode, encode, forget, keep, kept } from "./saved";
import type { Tab } from "./tab";

const NAMES = ["odds", "deal", "piles"] as const;
type Name = (typeof NAMES)[number];

const named = (text: string | undefined): Name | undefined => NAMES.find((name) => name === text);

function notify(...parts: (Node | string)[]): void {
  const notice = byId("notice");
  const close = make(
    "button",
    { type: "button", onclick: () => notice.replaceChildren() },
    "Close",
  );
  notice.replaceChildren(...parts, close);
}

class Page {
  readonly #tabs: Record<Name, Tab>;
  /** Tabs are worked out when they are first looked at. */
  readonly #waiting = new Set<Name>(NAMES);
  #current: Name = "odds";

  constructor(catalogue: Catalogue, checker: Runner) {
    const saver = (name: Name) => (): void => this.#save(name);
    this.#tabs = {
      odds: new OddsTab(catalogue, checker, saver("odds")),
      deal: new DealTab(saver("deal")),
      piles: new PilesTab(saver("piles")),
    };
    for (const [at, name] of NAMES.entries()) {
      this.#tabs[name].write(kept(name)?.fields ?? {});
      byId(`${name}-tab`).onclick = () => this.#show(name);
      byId(`${name}-tab`).onkeydown = ({ key }) => {
        const to = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[key];
        const next = to === undefined ? undefined : NAMES.at(to % NAMES.length);
        if (next) {
          this.#show(next);
          byId(`${next}-tab`).focus();
        }
      };
    }
    byId("share").onclick = () => this.#share();
    addEventListener("hashchange", () => this.#followLink());
    if (!this.#followLink()) {
      this.#show(named(kept("shown")?.tab) ?? "odds");
    }
  }

  #save(name: Name): void {
    if (!keep(name, name, this.#tabs[name].read())) {
      notify("This browser will not keep the draft, so it is lost if you reload.");
    }
  }

  #show(shown: Name): void {
    this.#current = shown;
    keep("shown", shown, {});
    this.#offerDraft(shown);
    for (const name of NAMES) {
      byId(name).hidden = name !== shown;
      byId(`${name}-tab`).ariaSelected = String(name === shown);
      byId(`${name}-tab`).tabIndex = name === shown ? 0 : -1;
    }
    if (this.#waiting.delete(shown)) {
      this.#tabs[shown].run();
    }
  }

  #fill(name: Name, fields: Fields): void {
    this.#tabs[name].write(fields);
    this.#save(name);
    this.#waiting.add(name);
    this.#show(name);
  }

  /** Gives whether the address held a link. */
  #followLink(): boolean {
    const link = decode(location.hash.slice(1));
    const name = named(link?.tab);
    if (location.hash.length > 1 && (!link || !name || link.isNewer)) {
      notify("This link is cut short, or was made by a later version of evenhand.");
    }
    if (!link || !name || link.isNewer) {
      return false;
    }
    const [draft, lastLink] = [kept(name), kept(`${name}.link`)];
    this.#tabs[name].write(link.fields);
    const fields = this.#tabs[name].read();
    const isOwn = (other: Fields | undefined): boolean =>
      !other || encode(name, other) !== encode(name, draft?.fields ?? {});
    if (draft && isOwn(fields) && isOwn(lastLink?.fields)) {
      keep(`${name}.displaced`, name, draft.fields);
    }
    keep(`${name}.link`, name, fields);
    this.#fill(name, fields);
    // From here on it is the draft, so that a reload keeps any changes to it.
    history.replaceState(null, "", location.pathname + location.search);
    return true;
  }

  /** The offer stands until the user takes it or turns it down. */
  #offerDraft(name: Name): void {
    const [slot, offer] = [`${name}.displaced`, byId("displaced")];
    const draft = kept(slot)?.fields;
    const answer = (text: string, isWanted: boolean): HTMLElement => {
      const onclick = (): void => {
        forget(slot);
        offer.replaceChildren();
        if (draft && isWanted) {
          this.#fill(name, draft);
        }
      };
      return make("button", { type: "button", onclick }, text);
    };
    const parts = [
      "A link has taken the place of your draft.",
      answer("Bring my draft back", true),
      answer("Let it go", false),
    ];
    offer.replaceChildren(...(draft ? parts : []));
  }

  async #share(): Promise<void> {
    const url = new URL(location.href);
    url.hash = encode(this.#current, this.#tabs[this.#current].read());
    const field = make("input", {
      id: "link",
      readOnly: true,
      value: url.href,
      ariaLabel: "The link",
    });
    const copied = navigator.clipboard?.writeText(url.href).then(
      () => true,
      () => false,
    );
    const caution = this.#tabs[this.#current].caution?.() || "It holds all that is filled in here.";
    notify(`${(await copied) ? "Copied." : "Copy this link."} ${caution}`, field);
    field.select();
  }
}

const checker = new Runner("opening");
const outcome = await checker.run("catalogue", {});
byId("loading").replaceChildren(...("fault" in outcome ? [faultView(outcome.fault)] : []));
if ("answer" in outcome) {
  new Page(outcome.answer, checker);
}
