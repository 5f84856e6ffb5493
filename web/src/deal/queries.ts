// Checking a sheet, and counting and listing its deals.

import type { DealForm } from "../engine/types";
import { jobTitle } from "../saved/titles";
import { button, byId, make } from "../ui/dom";
import { download } from "../ui/files";
import { failureView, withCode } from "../ui/messages";
import { reveal } from "../ui/scroll";
import type { Task } from "../ui/task";

const textView = (text: string): HTMLElement =>
  make("p", { className: "summary", role: "status" }, ...withCode(text));

export class Queries {
  readonly #place = byId("deal-answer");
  readonly #task: Task;
  readonly #guarded: (views: HTMLElement[]) => HTMLElement[];

  /** `guarded` hides what may give a secret draw away. */
  constructor(task: Task, form: () => DealForm, guarded: (views: HTMLElement[]) => HTMLElement[]) {
    [this.#task, this.#guarded] = [task, guarded];
    byId("deal-check").onclick = () => this.#check(form());
    byId("deal-count").onclick = () => this.#count(form());
  }

  clear(): void {
    this.#place.replaceChildren();
  }

  async #check(form: DealForm): Promise<void> {
    const outcome = await this.#task.run("checkDeal", form);
    if (outcome) {
      this.#show(
        this.#guarded(["answer" in outcome ? textView(outcome.answer) : failureView(outcome)]),
      );
    }
  }

  async #count(form: DealForm): Promise<void> {
    const outcome = await this.#task.run("countDeals", form);
    if (outcome && "answer" in outcome) {
      const { text, canBeListed } = outcome.answer;
      const list = button("Download them all", () => this.#list(form));
      this.#show([textView(text), ...(canBeListed ? [list] : [])]);
    } else if (outcome) {
      this.#show(this.#guarded([failureView(outcome)]));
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
