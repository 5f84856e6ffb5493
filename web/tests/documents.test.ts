// Work is never lost: not to another browser tab, a link, a file, or a key.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  anotherTab,
  answering,
  asStranger,
  csv,
  FIRST_SIX,
  field,
  figures,
  go,
  link,
  pick,
  press,
  sees,
  sharedLink,
  verdict,
  visit,
  yours,
} from "./support";

const COIN = 'game "Coin"\nplayers 2\nparam sides = 2\nturn { if chance(1, sides) { win } }';
const rules = (page: Page) => field(page, "Rules");

async function newGame(page: Page, text: string) {
  await press(page, "New game");
  await rules(page).fill(text);
}

visit(
  "two browser tabs keep their own names, deal and question",
  async (first) => {
    await first.fill("#players", "Ann\nBo\nCy");
    await first.fill("[name=items]", "9");
    await press(first, "Draw");
    const dealt = await csv(first);

    const second = await anotherTab(first);
    assert.equal(await csv(second), dealt);
    await second.locator("#players").pressSequentially("X");
    await sees(first, "#notice", "Another browser tab");
    await press(second, "Draw");
    const other = await csv(second);
    assert.match(other, /X/);

    for (const [page, position] of [
      [first, "1 2"],
      [second, "3 4"],
    ] as const) {
      await page.click("#piles-tab");
      await page.fill("[name=position]", position);
    }
    await first.click("#deal-tab");
    await Promise.all([first.reload(), second.reload()]);
    assert.equal(await csv(first), dealt);
    assert.equal(await first.inputValue("[name=position]"), "1 2");
    assert.equal(await second.locator("[name=position]:visible").inputValue(), "3 4");
    await second.click("#deal-tab");
    assert.equal(await csv(second), other);
  },
  link({ tab: "deal" }),
);

visit("a tab that was away while its document changed comes back to its own", async (first) => {
  await newGame(first, FIRST_SIX);
  await first.goto("about:blank");
  const second = await anotherTab(first);
  await field(second, "sides").fill("3");
  await verdict(second, "60.00%");
  await go(first);
  await verdict(first, "54.55%");
  assert.equal((await yours(first, "gallery")).length, 2);
});

visit("a tab that only looks at a document leaves no copy", async (first) => {
  await newGame(first, FIRST_SIX);
  const second = await anotherTab(first);
  await field(first, "sides").fill("3");
  await verdict(first, "60.00%");
  await second.reload();
  await verdict(second, "54.55%");
  assert.deepEqual(await yours(second, "gallery"), ["First six"]);
});

visit(
  "the list opens the document that it names, whatever another tab has added",
  async (first) => {
    await newGame(first, FIRST_SIX);
    await first.selectOption("#gallery", "craps");
    await newGame(await anotherTab(first), COIN);
    await pick(first, "Game", "First six");
    await verdict(first, "54.55%");
  },
);

visit("each game has its own parameters, and undoing never brings in another", async (page) => {
  await newGame(page, FIRST_SIX);
  await field(page, "sides").fill("3");
  await verdict(page, "60.00%");
  await sees(page, "#overrides", "sides = 6");
  // Typed over the first, and with a parameter of the same name.
  await rules(page).fill(COIN);
  await verdict(page, "66.67%");
  await pick(page, "Game", "First six");
  await verdict(page, "60.00%");
  await rules(page).press("Control+z");
  await page.reload();
  await verdict(page, "60.00%");
  assert.deepEqual(await yours(page, "gallery"), ["Coin", "First six"]);
  await press(page, "Use the rules' values");
  await verdict(page, "54.55%");
});

visit("undoing a paste or a large deletion goes back to the same document", async (page) => {
  await newGame(page, FIRST_SIX);
  await field(page, "sides").fill("3");
  await verdict(page, "60.00%");
  await rules(page).press("Control+a");
  await rules(page).press("Delete");
  await sees(page, "#notice", "“First six” is kept as it was");
  await rules(page).press("Control+z");
  await verdict(page, "60.00%");
  assert.deepEqual(await yours(page, "gallery"), ["First six"]);
  await rules(page).fill(COIN);
  for (const [key, share] of [
    ["Control+z", "60.00%"],
    ["Control+y", "66.67%"],
  ]) {
    await verdict(page, /./);
    await rules(page).press(key);
    await verdict(page, share);
  }
  assert.deepEqual((await yours(page, "gallery")).sort(), ["Coin", "First six"]);
});

visit("documents are renamed, opened and deleted in their list", async (page) => {
  await newGame(page, FIRST_SIX);
  await newGame(page, COIN);
  await press(page, "Your games");
  const entry = (at: number) => page.locator("#documents li").nth(at);
  await entry(1).getByRole("textbox").fill("<b>Mine</b>");
  const remove = () => entry(0).getByRole("button", { name: "Delete" }).click();
  await answering(page, false, remove);
  assert.equal(await page.locator("#documents li").count(), 2);
  await answering(page, true, remove);
  await entry(0).getByRole("button", { name: "Open" }).click();
  await page.reload();
  await verdict(page, "54.55%");
  assert.deepEqual(await yours(page, "gallery"), ["<b>Mine</b>"]);
});

visit("links in a row, and a file, each become a document beside the others", async (page) => {
  await newGame(page, FIRST_SIX);
  const links = [COIN, COIN.replace("Coin", "Die").replace("= 2", "= 4")].map((rules) =>
    link({ tab: "odds", rules }),
  );
  for (const [address, share] of [
    [links[0], "66.67%"],
    [links[1], "57.14%"],
    [links[0], "66.67%"],
  ]) {
    await go(page, address);
    await verdict(page, share);
  }
  const buffer = Buffer.from("players 2\nturn { win }");
  await page.setInputFiles("#rules-file", { name: "quick.game", mimeType: "text/plain", buffer });
  await verdict(page, "100.00%");
  await page.selectOption("#gallery", "craps");
  await page.reload();
  await verdict(page, "49.29%");
  assert.deepEqual((await yours(page, "gallery")).sort(), ["Coin", "Die", "First six", "quick"]);
});

visit(
  "a secret draw outlasts two links",
  async (page) => {
    await press(page, "Draw");
    const dealt = await csv(page);
    for (const players of ["Kim,Lou", "Max,Ned"]) {
      await go(page, link({ tab: "deal", players, items: "2", drawn: "1" }));
      await sees(page, "#deal-table", players.slice(4));
    }
    await pick(page, "Deal", "Secret Santa: 12");
    assert.equal(await csv(page), dealt);
  },
  link({ tab: "deal", players: "12", eachOther: "true", secret: "true" }),
);

visit("a simulation's link gives the same figures, and goes when they change", async (page) => {
  await page.selectOption("#gallery", "craps");
  await pick(page, "Method", "Simulate");
  const shown = await figures(page);
  const url = await sharedLink(page);
  await asStranger(url, async (other) => assert.deepEqual(await figures(other), shown));
  await field(page, "Games").fill("50");
  assert.equal(await page.textContent("#notice"), "");
  const fewer = await figures(page);
  await page.reload();
  assert.deepEqual(await figures(page), fewer);
  await press(page, "Run");
  assert.notEqual((await figures(page)).seed, fewer.seed);
});

visit("a link that is cut short or changed is not opened", async (page) => {
  await newGame(page, FIRST_SIX);
  await field(page, "sides").fill("30");
  const url = await sharedLink(page);
  const start = url.indexOf("#") + 2;
  const cuts = [
    start,
    start + 3,
    start + 30,
    url.indexOf("&check") - 1,
    url.indexOf("&check"),
    url.length - 1,
  ];
  for (const broken of [
    ...cuts.map((at) => url.slice(0, at)),
    url.replace("sides=30", "sides=31"),
  ]) {
    await go(page, broken);
    await sees(page, "#notice", "cut short or damaged");
    await press(page, "Close");
  }
  assert.equal((await yours(page, "gallery")).length, 1);
  // As a messenger may pass it on.
  await asStranger(`${url.replaceAll("+", "%20")}).`, (other) => verdict(other, "50.85%"));
});

// Links must open for ever, so this one is written out.
visit(
  "a link of version 2 opens",
  (page) => verdict(page, "Seat 0 is best: 57.14%"),
  "#v=2&tab=odds&rules=players+2%0Aparam+n+%3D+6%0Aturn+%7B+if+chance%281%2C+n%29+%7B+win+%7D+%7D&param.n=4&check=19761095",
);

visit(
  "a link of version 1 that lacks its last fields opens with a warning",
  async (page) => {
    await sees(page, "#piles-moves", "first player wins");
    await sees(page, "#notice", "may be cut short");
  },
  "#v=1&tab=piles&rule=nim&ranges=&piles=&modulus=&position=1+2",
);

visit(
  "a link of a later version says so",
  (page) => sees(page, "#notice", "later version"),
  "#v=3&tab=odds&rules=x",
);

visit("a browser that has no room says so, and asks before the work is left", async (page) => {
  await page.evaluate(() => {
    for (let [size, key] = [1 << 22, 0]; size >= 1; key++) {
      try {
        localStorage.setItem(`${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await newGame(page, FIRST_SIX);
  await sees(page, "#notice", "will not keep");
  await answering(page, false, () => page.selectOption("#gallery", "craps"));
  await verdict(page, "54.55%");
});
