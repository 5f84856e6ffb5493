// The answer of the odds tab, or why there is none.

import type { Fault } from "../engine/protocol";
import type { Method, Solved } from "../engine/types";
import { button, byId, make, row } from "../ui/dom";
import { download } from "../ui/files";
import { announce, quiet, sentence, warning } from "../ui/messages";
import { reveal } from "../ui/scroll";

/** Why a result is coming, which says how far the page may scroll to it. */
export type Cause = "load" | "typing" | "request";

export class Result {
  readonly #element = byId("odds-result");
  /** On a narrow screen the result is far from the editor, so its gist stands there too. */
  readonly #gist = byId("gist");
  /** Once a result is in view, it moves the page no more. */
  #cause: Cause = "load";
  #wantsFocus = false;

  /** A result must never pass for that of a question which has changed since. */
  outdate(): void {
    this.#element.ariaBusy = "true";
    this.#element.inert = true;
    this.#gist.classList.add("outdated");
  }

  expect(cause: Cause): void {
    this.#cause = cause;
  }

  /** For a button in it that has started work, and is about to go. */
  focusWhenShown(): void {
    this.#wantsFocus = true;
  }

  showSolved(solved: Solved, method: Method, warnings: Fault[]): void {
    const report = make("div", { innerHTML: solved.html });
    const verdicts = [...report.querySelectorAll(".verdict:first-of-type, .verdict + .verdict")];
    // The way that it was found belongs with the verdict.
    const way = report.querySelector(":scope > .method:has(+ h2)") ?? report.lastElementChild;
    const remarks = warnings.map(({ message, place }) =>
      warning(`line ${place?.line}: ${message}`),
    );
    (verdicts.at(-1) ?? report.firstElementChild)?.after(way ?? "", ...remarks);
    const name = [
      report.querySelector("h2")?.textContent ?? "",
      method === "compare" ? "styles" : "odds",
    ];
    const downloads = row(
      button("Download JSON", () => download(name, "json", solved.json)),
      button("Download CSV", () => download(name, "csv", solved.csv)),
      button("Download the report", () => download(name, "html", solved.page)),
    );
    const verdict = verdicts[0]?.textContent ?? "Solved.";
    this.#show([report, downloads], verdict, "");
    announce(verdict);
  }

  showFault(view: HTMLElement, fault: Fault | undefined): void {
    const place = fault?.place ? `line ${fault.place.line}: ` : "";
    const gist = fault ? [place + fault.message, fault.hint].filter(Boolean).join("; ") : "stopped";
    this.#show([view], gist, fault ? "error" : "");
  }

  /** What the user must still fill in. */
  ask(text: string): void {
    this.#show([quiet(text)], text, "");
  }

  add(view: HTMLElement): void {
    this.#element.append(view);
  }

  #show(views: Node[], gist: string, className: string): void {
    this.#element.replaceChildren(...views);
    this.#element.ariaBusy = "false";
    this.#element.inert = false;
    this.#gist.replaceChildren(...sentence(gist));
    this.#gist.className = className;
    if (this.#wantsFocus && document.activeElement === document.body) {
      this.#element.focus({ preventScroll: true });
    }
    if (this.#cause !== "load") {
      reveal(this.#element, this.#cause === "request");
    }
    [this.#cause, this.#wantsFocus] = ["load", false];
  }
}
