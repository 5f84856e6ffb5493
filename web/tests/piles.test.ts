import assert from "node:assert/strict";
import { command, link, press, sees, visit } from "./support";

const firstLine = (args: string) => command(["piles", ...args.split(" ")]).split("\n")[0];

// Links of version 1 must open for ever, so this one is written out.
visit(
  "a rule gives the count, the moves, the values and the period of the command",
  async (page) => {
    await sees(page, "#piles-period", "period 149,459 from pile 105,351");
    const count = firstLine("count 0.16 1..1e18 --piles 99 --mod 1e9 --unordered");
    assert.equal(await page.textContent("#piles-count .verdict"), count);
    const moves = JSON.parse(command(["piles", "move", "0.16", "7", "30", "--format=json"])).moves;
    assert.equal(
      await page.textContent("#piles-moves pre"),
      moves.map((piles: string[]) => piles.join(" ")).join("\n"),
    );
    assert.ok(
      command(["piles", "values", "0.16", "1..1000"]).startsWith(
        await page.innerText("#piles-values pre"),
      ),
    );
  },
  "#v=1&tab=piles&rule=0.16&ranges=1..1e18&piles=99&modulus=1e9&position=7+30&misere=false&unordered=true",
);

visit(
  "a bad rule is named once, and the search for a period can be stopped",
  async (page) => {
    await sees(page, ".fault", "no octal code");
    await page.fill("[name=rule]", "0.04");
    await press(page, "Work it out");
    await sees(page, "#piles-progress", "nim-values found");
    await press(page, "Stop");
    await sees(page, "#piles-period", "Stopped");
    await sees(page, "#piles-count", "of 9 starts");
    assert.equal(await page.locator(".fault:visible").count(), 0);
  },
  link({ tab: "piles", rule: "0.8", ranges: "1..9" }),
);

visit("each tab is reached by keyboard, and fits a phone", async (page) => {
  await page.setViewportSize({ width: 340, height: 700 });
  await sees(page, ".verdict", "is best");
  await page.keyboard.press("Tab");
  for (const name of ["deal", "piles", "odds"]) {
    await page.keyboard.press("ArrowRight");
    await page.waitForSelector(name === "piles" ? "#piles-period" : `#${name}`);
    assert.equal(await page.evaluate(() => document.activeElement?.id), `${name}-tab`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
  }
});

visit(
  "an answer does not outlast its question",
  async (page) => {
    await sees(page, "#piles-moves", "first player wins");
    await page.fill("[name=rule]", "nim");
    await page.fill("[name=position]", "1 2 3");
    await sees(page, '#piles-result[aria-busy="false"] #piles-moves', "second player wins");
  },
  link({ tab: "piles" }),
);

visit(
  "a rule that takes part of the pile is answered for huge piles, and has no period",
  async (page) => {
    await sees(page, "#piles-period", "grow without end");
    const count = firstLine("count take:1..pile/2 1e12..2e12");
    assert.equal(await page.textContent("#piles-count .verdict"), count);
    await sees(page, "#piles-moves", "a proven recurrence");
    await sees(page, "#piles-values", "500000000000");
    assert.equal(await page.locator(".fault:visible").count(), 0);
  },
  link({ tab: "piles", rule: "take:1..pile/2", ranges: "1e12..2e12", position: "1e12 7" }),
);

visit(
  "that Fibonacci nim has no values is no mistake",
  async (page) => {
    await sees(page, "#piles-values", "depends on the last one");
    assert.equal(await page.textContent("#piles-moves pre"), "11");
    assert.equal(await page.locator(".fault:visible").count(), 0);
  },
  link({ tab: "piles", rule: "fibonacci-nim", ranges: "1..100", position: "12" }),
);
