// Each tab does its main job in Firefox too.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launchFirefox } from "../scripts/browser";
import { command, link, site } from "./support";

test("the three tabs work in Firefox", async (context) => {
  const browser = await launchFirefox();
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  const errors: unknown[] = [];
  page.on("pageerror", (error) => errors.push(error));
  const sees = (where: string, text: string) =>
    page.waitForFunction(
      (where, text) => document.querySelector(where)?.textContent?.includes(text),
      {},
      where,
      text,
    );
  const click = (selector: string) => page.locator(selector).click();

  await page.goto(site.url);
  await sees("#odds-result", "is best");
  await page.select("#gallery", "ball-gift");
  await page.select("#method", "simulate");
  await page.locator("#odds-form [name=seed]").fill("3");
  const told = command(["odds", "ball-gift", "--simulate=100000", "--seed=3"]);
  await sees("#odds-result", /^Seat.* best.*$/m.exec(told)?.[0] ?? "a verdict of the command");
  await sees("#odds-result", "from seed 3,");

  await click("#deal-tab");
  await click("[value=santa]");
  await page.type("#players", "Ann\nBo");
  await click("#draw");
  await sees("#deal-below", "Seed");
  await page.reload();
  await click('[aria-label="Open the draw of Ann"]');
  await click("#envelope-text button");
  await sees("#envelope", "You give to Bo");

  await page.goto("about:blank");
  await page.goto(site.url + link({ tab: "piles", rule: "nim", position: "1 2 3" }));
  await sees("#piles-moves", "second player wins");
  assert.deepEqual(errors, []);
});
