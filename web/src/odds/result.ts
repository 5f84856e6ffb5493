// The answer of the odds tab, or why there is none.

import type { Fault } from "../engine/protocol";
import type { Method, Solved } from "../engine/types";
import { button, byId, make, row } from "../ui/dom";
import { download } from "../ui/files";
import { announce, sentence, warning } from "../ui/messages";
import { reveal } from "../ui/scroll";

export class Result {
  readonly #element = byId("odds-result");
  /** On a narrow screen the result is far from the editor, so its gist stands there too. */
  readonly #gist = byId("gist");
  /** Whether the user has asked for the result to come. Once it is in view, it moves the page no more. */
  #isAsked: boolean | undefined;

  /** A result must never pass for that of a question which has changed since. */
  outdate(): void {
    this.#element.ariaBusy = "true";
    this.#element.inert = true;
    this.#gist.classList.add("outdated");
  }

  /** With nothing, the page stays where it is. */
  expect(isAsked: boolean | undefined): void {
    this.#isAsked = isAsked;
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
    this.show([report, downloads], verdict, "");
    announce(verdict);
  }

  showFault(view: HTMLElement, fault: Fault | undefined): void {
    const place = fault?.place ? `line ${fault.place.line}: ` : "";
    const gist = fault ? [place + fault.message, fault.hint].filter(Boolean).join("; ") : "stopped";
    this.show([view], gist, fault ? "error" : "");
  }

  add(view: HTMLElement): void {
    this.#element.append(view);
  }

  show(views: Node[], gist: string, className: string): void {
    this.#element.replaceChildren(...views);
    this.#element.ariaBusy = "false";
    this.#element.inert = false;
    this.#gist.replaceChildren(...sentence(gist));
    this.#gist.className = className;
    if (this.#isAsked !== undefined) {
      reveal(this.#element, this.#isAsked);
    }
    this.#isAsked = undefined;
  }
}
