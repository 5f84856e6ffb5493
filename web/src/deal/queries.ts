// Checking a sheet, and counting and listing its deals.

import type { DealForm } from "../engine/types";
import { jobTitle } from "../saved/titles";
import { button, byId, make } from "../ui/dom";
import { download } from "../ui/files";
import { failureView, withCode } from "../ui/messages";
import { reveal } from "../ui/scroll";
import type { Task } from "../ui/task";
import type { Secrecy } from "./secrecy";

const textView = (text: string): HTMLElement =>
  make("p", { className: "summary", role: "status" }, ...withCode(text));

export class Queries {
  readonly #place = byId("deal-answer");
  readonly #task: Task;
  readonly #secrecy: Secrecy;

  /** `form` gives the fields as they stand, and `table` the same with every cell that is on screen. */
  constructor(task: Task, secrecy: Secrecy, form: () => DealForm, table: () => DealForm) {
    [this.#task, this.#secrecy] = [task, secrecy];
    byId("deal-check").onclick = () => this.#check(table());
    byId("deal-count").onclick = () => this.#count(form());
  }

  clear(): void {
    this.#place.replaceChildren();
  }

  async #check(form: DealForm): Promise<void> {
    const outcome = await this.#task.run("checkDeal", form);
    if (outcome) {
      const view = "answer" in outcome ? textView(outcome.answer) : failureView(outcome);
      this.#show(this.#secrecy.guarded([view], this.#secrecy.isAtStake));
    }
  }

  async #count(form: DealForm): Promise<void> {
    const outcome = await this.#task.run("countDeals", form);
    if (outcome && "answer" in outcome) {
      const { text, canBeListed } = outcome.answer;
      const list = button("Download them all", () => this.#list(form));
      this.#show([textView(text), ...(canBeListed ? [list] : [])]);
    } else if (outcome) {
      this.#show(this.#secrecy.guarded([failureView(outcome)]));
    }
  }

  async #list(form: DealForm): Promise<void> {
    const outcome = await this.#task.run("listDeals", form);
    if (outcome && "answer" in outcome) {
      download([jobTitle(form.job), "every deal"], "csv", outcome.answer);
    } else if (outcome) {
      this.#show([failureView(outcome)]);
    }
  }

  #show(views: HTMLElement[]): void {
    this.#place.replaceChildren(...views);
    reveal(this.#place, true);
  }
}
