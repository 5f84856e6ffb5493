// Errors, warnings and notices.

import type { Fault } from "../engine/protocol";
import type { Outcome } from "../engine/runner";
import { button, byId, make } from "./dom";

/** A message of the engine as a sentence, with what stands in backticks set as code. */
export function sentence(text: string): (Node | string)[] {
  const whole = text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
  return withCode(whole);
}

export function withCode(text: string): (Node | string)[] {
  return text.split("`").map((part, at) => (at % 2 === 1 ? make("code", {}, part) : part));
}

export const quiet = (text: string): HTMLElement =>
  make("p", { className: "quiet" }, ...sentence(text));

export const warning = (text: string): HTMLElement =>
  make("p", { className: "warning" }, ...sentence(text));

export function faultView(fault: Fault, ...actions: Node[]): HTMLElement {
  const hint = fault.kind === "memory" ? "try something smaller" : fault.hint;
  const details = [...fault.notes, ...(hint ? [hint] : [])];
  return make(
    "div",
    { className: `fault ${fault.kind}`, role: "alert" },
    make("p", { className: "cause" }, ...sentence(fault.message)),
    ...details.map((detail) => make("p", {}, ...sentence(detail))),
    ...actions,
  );
}

/** Why work gave no answer. */
export function failureView(
  failure: Exclude<Outcome<unknown>, { answer: unknown }>,
  ...actions: Node[]
): HTMLElement {
  return "fault" in failure
    ? faultView(failure.fault, ...actions)
    : make("div", { role: "status" }, quiet("stopped"), ...actions);
}

/** It stays in view until it is closed, or the user changes anything. */
export function notify(...parts: (Node | string)[]): void {
  byId("notice").replaceChildren(...parts, button("Close", clearNotice));
  byId("notice").className = "";
}

/** The same for what happens while the user types, which the next key must not wipe. */
export function notifyLastingly(...parts: (Node | string)[]): void {
  notify(...parts);
  byId("notice").className = "lasting";
}

export function clearNotice(): void {
  byId("notice").replaceChildren();
}

export function clearPassingNotice(): void {
  if (byId("notice").className !== "lasting") {
    clearNotice();
  }
}

/** For those who cannot see that a result has come. */
export function announce(text: string): void {
  byId("announcer").textContent = text;
}

/** Puts a link on the clipboard, and shows it too, since a browser may refuse. */
export async function copyLink(link: string, remark: string): Promise<void> {
  const field = make("input", { id: "link", readOnly: true, value: link, ariaLabel: "The link" });
  const lead = make("span", {}, `Copy this link. ${remark}`);
  notify(lead, field);
  try {
    await navigator.clipboard.writeText(link);
    lead.textContent = `Copied. ${remark}`;
  } catch {
    field.select();
  }
}
