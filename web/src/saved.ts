// Links and drafts. Both are a query string with a version, and every later release must read them.

import type { Fields } from "./protocol";

const VERSION = "1";

export interface Link {
  tab: string;
  fields: Fields;
  /** Whether it was made by a later release, and so may hold more than this one reads. */
  isNewer: boolean;
}

export function encode(tab: string, fields: Fields): string {
  const entries = Object.entries(fields).map(([name, value]) => [name, String(value)]);
  return new URLSearchParams([["v", VERSION], ["tab", tab], ...entries]).toString();
}

export function decode(text: string): Link | undefined {
  const { v: version, tab, ...fields } = Object.fromEntries(new URLSearchParams(text));
  return version && tab ? { tab, fields, isNewer: version !== VERSION } : undefined;
}

/** Gives whether it was kept. A browser may refuse, or be full. */
export function keep(slot: string, tab: string, fields: Fields): boolean {
  try {
    localStorage.setItem(`evenhand.${slot}`, encode(tab, fields));
    return true;
  } catch {
    return false;
  }
}

export function kept(slot: string): Link | undefined {
  try {
    return decode(localStorage.getItem(`evenhand.${slot}`) ?? "");
  } catch {
    return undefined;
  }
}

export function forget(slot: string): void {
  try {
    localStorage.removeItem(`evenhand.${slot}`);
  } catch {
    // Then it was never kept.
  }
}
