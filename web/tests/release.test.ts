// Links and drafts that a release wrote must open whole. tests/release/README.md has the rules.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { REPOSITORY } from "../scripts/paths";
import { downloaded, drawn, go, sees, verdict, visit, yours } from "./support";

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
    await drawn(page);
    assert.equal(String(await downloaded(page, "Download CSV")), csv);
  }
}

for (const link of recorded.links) {
  visit(`a released link opens: ${link.name}`, (page) => shows(page, link), link.fragment);
}

async function withStorage(page: Page, storage: Record<string, string>) {
  await page.evaluate((storage) => {
    localStorage.clear();
    sessionStorage.clear();
    Object.assign(localStorage, storage);
  }, storage);
  await go(page);
}

visit("released drafts open, now and after a reload", async (page) => {
  await withStorage(page, recorded.drafts.storage);
  await page.waitForSelector("#piles:visible");
  for (const _ of ["migrated", "reloaded"]) {
    for (const [tab, shown] of Object.entries(recorded.drafts.tabs)) {
      await page.click(`#${tab}-tab`);
      await shows(page, shown);
    }
    assert.deepEqual(await yours(page, "gallery"), ["Zoë & co. #1", "Older draft"]);
    assert.equal((await yours(page, "deals")).length, 1);
    await page.reload();
  }
});

visit("drafts that the release had put aside become documents too", async (page) => {
  const { storage, tabs } = recorded.drafts;
  await withStorage(page, {
    "evenhand.deal": "v=1&tab=deal&players=Kim%0ALou&items=2&edits=%5B%5D&drawn=",
    "evenhand.deal.drawn": storage["evenhand.deal.drawn"],
    "evenhand.odds.displaced": storage["evenhand.odds"],
    "evenhand.odds": "v=1&tab=odds&rules=players+2%0Aturn+%7B+win+%7D&method=solve",
    "evenhand.shown": "v=1&tab=deal",
  });
  assert.equal(await page.inputValue("#players"), "Kim\nLou");
  await page.selectOption("#deals", { label: "Secret Santa: Zoë, Bo, Cy…" });
  await shows(page, tabs.deal);
  await page.click("#odds-tab");
  await verdict(page, "100.00%");
  await page.selectOption("#gallery", { label: "Zoë & co. #1" });
  await verdict(page, "43.24%");
});

visit("drafts that do not fit twice in the storage wait there", async (page) => {
  const rules = `players 2\nturn { win }\n#${"x".repeat(3_000_000)}`;
  await withStorage(page, {
    "evenhand.drafts": `${new URLSearchParams({ v: "1", tab: "odds", 0: rules })}`,
  });
  await sees(page, "#notice", "storage is full");
  assert.ok(await page.evaluate(() => localStorage["evenhand.drafts"].length > 3_000_000));
});
