// Links: a query string in the fragment. Every later release must read them.

import type { Fields } from "./fields";
import { fromVersion1, mayBeCutShort } from "./version1";

const VERSION = 2;

export type Link = { tab: string; fields: Fields; doubt?: string } | { refusal: string };

export const DAMAGED =
  "This link is cut short or damaged, so it has not been opened. Ask for it again.";
const NEWER = "This link was made by a later version of evenhand, so it has not been opened.";
const DOUBTFUL = "This link lacks some fields, so it may be cut short. Check what is filled in.";

/** FNV-1a over UTF-8, in 8 hexadecimal digits. */
export function checksum(text: string): string {
  const step = (hash: number, byte: number): number => Math.imul(hash ^ byte, 0x01000193);
  const hash = new TextEncoder().encode(text).reduce(step, 0x811c9dc5);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** The check comes last, so a link ends in no sign that a messenger might leave out of it. */
export function linkTo(tab: string, fields: Fields): string {
  const entries = Object.entries(fields).map(([name, value]) => [name, String(value)]);
  const query = new URLSearchParams([["v", String(VERSION)], ["tab", tab], ...entries]).toString();
  // Messengers take stars for bold type.
  const fragment = `${query.replaceAll("*", "%2A")}&check=${checksum(query)}`;
  return new URL(`#${fragment}`, location.href).href;
}

export function readLink(fragment: string): Link {
  const query = new URLSearchParams(fragment);
  const { v: version, tab, check, ...fields } = Object.fromEntries(query);
  // The check is of the fields, however their signs have been escaped on the way.
  query.delete("check");
  if (version === "1" && tab) {
    const doubt = mayBeCutShort(tab, fields) ? DOUBTFUL : undefined;
    return { tab, fields: fromVersion1(tab, fields), doubt };
  }
  if (Number(version) > VERSION) {
    return { refusal: NEWER };
  }
  const isWhole = tab && check?.startsWith(checksum(query.toString()));
  return isWhole ? { tab, fields } : { refusal: DAMAGED };
}
