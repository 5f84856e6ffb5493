// One person's own draw: as a link that holds nothing else, and on screen.

import { type Link, linkTo } from "../saved/link";
import { button, byId, make } from "../ui/dom";

/** What such a link has for its tab. */
export const ENVELOPE = "envelope";

/**
 * A link for each envelope. The sender must not read the draw off them, so the text is in base64, and
 * in a secret draw all are of one length.
 */
export function envelopeLinks(envelopes: string[], isSecret: boolean): (player: number) => string {
  const bytes = envelopes.map((text) => new TextEncoder().encode(text));
  const length = isSecret ? bytes.reduce((most, { length }) => Math.max(most, length), 0) : 0;
  return (player) => {
    const binary = Array.from(bytes[player] ?? [], (byte) => String.fromCharCode(byte)).join("");
    const base64 = btoa(binary.padEnd(length));
    const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    return linkTo(ENVELOPE, { text });
  };
}

function textIn(base64: string): string | undefined {
  try {
    const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
    return new TextDecoder().decode(Uint8Array.from(binary, (letter) => letter.charCodeAt(0)));
  } catch {
    return undefined;
  }
}

/** It says whose it is, and opens only at a second click. */
export function envelopeView(text: string): HTMLElement[] {
  const [name = "", , ...lines] = text.trimEnd().split("\n");
  const line = (text: string): HTMLElement =>
    make("p", { className: text.startsWith(" ") ? "method" : "" }, text.trim());
  const inside = make("div", { className: "inside", tabIndex: -1 });
  const open = (): void => {
    inside.replaceChildren(...lines.map(line));
    inside.focus();
  };
  inside.append(
    make("p", { className: "method" }, `Only ${name} should look.`),
    button("Show my draw", open),
  );
  return [make("h2", {}, `For ${name}`), inside];
}

export function showEnvelope(link: Link): void {
  const text = "fields" in link ? textIn(String(link.fields.text ?? "")) : undefined;
  const refusal = "refusal" in link ? link.refusal : "This link is damaged. Ask for it again.";
  const views = text
    ? envelopeView(text)
    : [make("p", { className: "warning", role: "alert" }, refusal)];
  byId("own-envelope").replaceChildren(...views);
}
