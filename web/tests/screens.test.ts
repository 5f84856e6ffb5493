// What a phone, a keyboard and a newcomer need.

import assert from "node:assert/strict";
import type { Page, Route } from "playwright-core";
import { FIRST_SIX, field, go, link, PHONE, press, sees, verdict, visit } from "./support";

const inView = (page: Page, selector: string) =>
  page.waitForFunction((selector) => {
    const box = document.querySelector(selector)?.getBoundingClientRect();
    return box !== undefined && box.height > 0 && box.top >= 0 && box.top + 20 < innerHeight;
  }, selector);

visit("each tab is reached by keyboard, and fits a phone", async (page) => {
  await page.setViewportSize({ width: 320, height: 700 });
  await verdict(page, "is best");
  await page.keyboard.press("Tab");
  for (const name of ["deal", "piles", "odds"]) {
    await page.keyboard.press("ArrowRight");
    await page.waitForSelector(name === "piles" ? "#piles-period" : `#${name}`);
    assert.equal(await page.evaluate(() => document.activeElement?.id), `${name}-tab`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
  }
});

visit("the tab order follows the layout, on a phone as on a desktop", async (page) => {
  await go(page, link({ tab: "deal", players: "3", items: "3", drawn: "1" }));
  for (const size of [PHONE, { width: 1280, height: 800 }]) {
    await page.setViewportSize(size);
    for (const [tab, last] of [
      ["odds", ".verdict"],
      ["deal", ".summary"],
      ["piles", "#piles-period .verdict"],
    ]) {
      await page.click(`#${tab}-tab`);
      await page.waitForSelector(`#${tab} ${last}`);
      const backwards = await page.evaluate(() => {
        const all = document.querySelectorAll<HTMLElement>(
          "button, input, select, textarea, summary, .cm-content",
        );
        const stops = [...all].filter((it) => it.checkVisibility());
        // The next stop is lower down or further right, and never further back in the same column.
        return stops.slice(1).flatMap((it, at) => {
          const [from, to] = [stops[at].getBoundingClientRect(), it.getBoundingClientRect()];
          const isOnward =
            to.top >= from.bottom - 2 ||
            (to.left >= from.right - 2 && (to.bottom > from.top || innerWidth > 900));
          return isOnward || stops[at].matches(".cm-content") ? [] : [it.outerHTML];
        });
      });
      assert.deepEqual(backwards, []);
    }
  }
});

visit("on a phone, results and errors come into view", async (page) => {
  await page.setViewportSize({ width: 360, height: 480 });
  await page.selectOption("#gallery", "ball-gift");
  await verdict(page, "is best");
  await inView(page, "#odds-result .verdict");

  await field(page, "Rules").fill(FIRST_SIX);
  await field(page, "Rules").pressSequentially(" oops");
  await sees(page, "#gist.error", "Line 4");
  await inView(page, "#gist");
  await inView(page, ".cm-lintRange-error");

  await page.click("#deal-tab");
  await page.fill("#players", "Ann\nBo");
  await page.fill("[name=items]", "Cook");
  await press(page, "Draw");
  await inView(page, "#deal-result .fault");
  await page.fill("[name=items]", "20");
  await page.fill("[name=rounds]", "9");
  await press(page, "Draw");
  await sees(page, ".summary", "Seed");
  await inView(page, "#deal-table tr");
  await page.waitForSelector("#deal-table .table.wide");
  await press(page, "Copy link");
  await inView(page, "#link");

  await page.click("#piles-tab");
  await page.waitForSelector("#piles-period .verdict");
  await inView(page, "#piles-tab");
  await page.fill("[name=rule]", "nmi");
  await inView(page, "#piles-rule .fault");
});

visit("on a slow connection, no control is offered before it works", async (page) => {
  const asked = new Promise<Route>((resolve) => page.route("**/opening.wasm", resolve));
  await page.reload();
  await sees(page, "#loading", "Loading");
  assert.equal(await page.locator(":is(button, input, select, textarea):visible").count(), 0);
  await Promise.all([page.click("#deal-tab"), (await asked).continue()]);
  await page.waitForSelector("#players");
});

visit("no text of the page names a flag or a command", async (page) => {
  await verdict(page, "is best");
  const text = await page.evaluate(() => document.body.textContent);
  assert.doesNotMatch(text ?? "", /--[a-z]|\bcommand\b|evenhand (odds|games|play|deal|piles)/);
});
