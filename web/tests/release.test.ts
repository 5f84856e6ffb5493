// Links and drafts that a release wrote must open whole. tests/release/README.md has the rules.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { REPOSITORY } from "../scripts/paths";
import { downloaded, sees, site, visit } from "./support";

/** Texts by the selector of their element, and the deal as it is downloaded. */
type Shown = { texts: Record<string, string>; csv?: string };

const recorded: {
  links: (Shown & { name: string; fragment: string })[];
  drafts: { storage: Record<string, string>; tabs: Record<string, Shown> };
} = JSON.parse(readFileSync(join(REPOSITORY, "tests/release/page.json"), "utf8"));

async function shows(page: Page, { texts, csv }: Shown) {
  for (const [where, text] of Object.entries(texts)) {
    await page.locator(where, { hasText: text }).first().waitFor({ state: "attached" });
  }
  if (csv !== undefined) {
    await sees(page, "#deal-result:not(.outdated) .summary", "Seed");
    assert.equal(String(await downloaded(page, "Download CSV")), csv);
  }
}

for (const link of recorded.links) {
  visit(`a released link opens: ${link.name}`, (page) => shows(page, link), link.fragment);
}

visit("released drafts open", async (page) => {
  await page.evaluate((storage) => {
    localStorage.clear();
    Object.assign(localStorage, storage);
  }, recorded.drafts.storage);
  await page.goto(site.url);
  await page.waitForSelector("#loading:empty", { state: "attached" });
  for (const [tab, shown] of Object.entries(recorded.drafts.tabs)) {
    await page.click(`#${tab}-tab`);
    await shows(page, shown);
  }
});
