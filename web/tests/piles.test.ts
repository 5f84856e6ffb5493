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
    await sees(page, "#piles-period-progress", "nim-values found");
    await page.locator("#piles-period-progress").getByRole("button", { name: "Stop" }).click();
    await sees(page, "#piles-period", "Stopped");
    await sees(page, "#piles-count", "of 9 starts");
    assert.equal(await page.locator(".fault:visible").count(), 0);
  },
  link({ tab: "piles", rule: "0.8", ranges: "1..9" }),
);

visit(
  "a slow count does not hold up the moves",
  async (page) => {
    await sees(page, "#piles-count-progress", "Stop");
    await sees(page, "#piles-moves .verdict", "player wins");
    assert.equal(await page.locator("#piles-count .verdict").count(), 0);
  },
  link({ tab: "piles", rule: "0.04", ranges: "1..2e7", position: "5 7" }),
);

visit(
  "misère play is not told by nim-values",
  async (page) => {
    await sees(page, "#piles-values", "value 0 loses");
    await page.getByLabel("Misère").check();
    await sees(page, "#piles-values", "do not tell who wins in misère");
    assert.doesNotMatch(await page.innerText("#piles-result"), /value 0 loses|Period/);
  },
  link({ tab: "piles", rule: "nim", ranges: "0..9", position: "1 1" }),
);

visit(
  "lists and ranges are read as people write them, or get the right hint",
  async (page) => {
    const asked = async (fields: Record<string, string>, where: string, text: string) => {
      for (const [name, value] of Object.entries(fields)) {
        await page.fill(`#piles [name=${name}]`, value);
      }
      await press(page, "Work it out");
      await sees(page, `#piles-result[aria-busy="false"] #piles-${where}`, text);
    };
    await asked({}, "period", "can take from both piles");
    await asked({ position: "(3,5)" }, "moves", "second player wins");
    await asked({ ranges: "1-10, 1-10" }, "count", "of 100 starts");
    assert.equal(await page.locator(".fault:visible").count(), 0);
    await asked(
      { rule: "take:1-3", position: "3,4,5" },
      "moves",
      firstLine("move take:1..3 3 4 5"),
    );
    await asked({ ranges: "1..100,000" }, "count", "of 100,000 starts");
    await asked(
      { position: "100,200" },
      "moves",
      "Write 100200 for one number, or 100, 200 for a list",
    );
    await asked({ position: "1 000 001" }, "moves", "seems to be part of a number");
    for (const [rule, hint] of [
      ["take:1-1,500", "could be one number"],
      ["1,2,3", "take:1,2,3"],
    ]) {
      await page.fill("[name=rule]", rule);
      await sees(page, "#piles-rule", hint);
    }
    const listed = firstLine("move take:1..3,100 100");
    await asked({ rule: "take:1..3,100", position: "100" }, "moves", listed);
    await page.fill("[name=rule]", "take:1-pile/2");
    await asked({ position: "1-3" }, "moves", "the size of each pile");
  },
  link({ tab: "piles", rule: "wythoff", ranges: "", position: "" }),
);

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
