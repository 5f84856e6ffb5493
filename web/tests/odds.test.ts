import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { launch } from "../scripts/browser";
import { command, downloaded, link, press, sees, sharedLink, site, visit } from "./support";

const rules = (page: Page) => page.getByRole("textbox", { name: "Rules" });
const FIRST_SIX =
  'game "First six"\nplayers 2\nparam sides = 6\nturn { if roll(1..sides) == 1 { win } }';

async function figures(page: Page) {
  await page.waitForSelector('#odds-result[aria-busy="false"] .verdict');
  return JSON.parse(String(await downloaded(page, "Download the figures")));
}

visit("it opens on a solved game, within a megabyte", async (page) => {
  await sees(page, ".verdict", "is best");
  await sees(page, "#odds-result .verdict + .method", /Exact|proven/);
  await page.getByRole("img", { name: "The chance of each length" }).waitFor();
  await sees(page, ".tok-keyword", "turn");
  assert.ok(site.sent.reduce((sum, [, bytes]) => sum + bytes, 0) <= 1_000_000);
  await press(page, "Language reference");
  await sees(page, "#reference h3", "Declarations");
});

visit("the figures are those of the command", async (page) => {
  const games = [
    ["shut-the-box"],
    ["chutes-and-ladders", "players=3"],
    ["pig", "goal=30"],
    ["left-center-right", "players=4"],
  ];
  for (const [game, ...params] of games) {
    await page.selectOption("#gallery", game);
    for (const [name, value] of params.map((param) => param.split("="))) {
      await sees(
        page,
        "#odds-result h2",
        JSON.parse(command(["games", game, "--format=json"])).rules.match(/game "(.*)"/)[1],
      );
      await page.locator("#params").getByLabel(name, { exact: true }).fill(value);
    }
    const [ours, theirs] = [
      await figures(page),
      JSON.parse(command(["odds", game, ...params, "--format=json"])),
    ];
    assert.deepEqual([ours.params, ours.method], [theirs.params, theirs.method]);
    for (const [at, figure] of [...ours.seats, ours.mean_turns].entries()) {
      const other = [...theirs.seats, theirs.mean_turns][at];
      assert.ok(Math.abs(figure.value - other.value) <= figure.error + other.error, game);
      assert.equal(figure.exact, other.exact);
    }
  }
});

visit(
  "a seeded simulation is that of the command",
  async (page) => {
    const args = ["odds", "-", "--simulate=5000", "--seed=9", "--length", "--format=json"];
    assert.deepEqual(await figures(page), JSON.parse(command(args, FIRST_SIX)));
    await sees(page, ".method", "Simulated");
  },
  link({ tab: "odds", rules: FIRST_SIX, method: "simulate", games: "5000", seed: "9" }),
);

visit("a range makes a sweep", async (page) => {
  await page.selectOption("#gallery", "ball-gift");
  await page.getByLabel("green").fill("0..4");
  await sees(page, ".verdict", "The fairest is green=");
  await page.getByRole("img", { name: "Each seat's wins at each setting" }).waitFor();
});

visit("an error is shown in its place, and goes when it is mended", async (page) => {
  await rules(page).fill('players 2\nturn { tally "🎲"; if scroe == 1 { win } }');
  await sees(page, ".fault", "scroe");
  assert.equal(await page.textContent(".cm-lintRange-error"), "scroe");
  await press(page, "Go to line 2");
  await page.keyboard.type("d2");
  await sees(page, ".verdict", "66.67%");
  assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
});

visit("long work shows progress, and can be stopped and simulated", async (page) => {
  await page.selectOption("#gallery", "left-center-right");
  await sees(page, "#odds-result h2", "Left");
  await page.locator("#params").getByLabel("players").fill("9");
  await sees(page, "#odds-progress", "positions explored");
  await press(page, "Stop");
  await sees(page, "#odds-result", "Stopped");
  await press(page, "Simulate it instead");
  await sees(page, ".method", "Simulated: 100,000 games");
});

const WIDE =
  "players 2\ntable cell[1..9000] = 4611686018427387904\nturn { cell[roll(1..9000)] -= 1; if d2 == 1 { win } }";

visit(
  "a game that is too large for memory is simulated with one click",
  async (page) => {
    await sees(page, ".fault.memory", "memory");
    await press(page, "Simulate it instead");
    await sees(page, ".method", "Simulated");
  },
  link({ tab: "odds", rules: WIDE, games: "500" }),
);

test("it goes on after the browser itself refuses memory", async (context) => {
  // 128 MiB, which is less than the engine allows itself.
  const browser = await launch("--js-flags=--wasm-max-mem-pages=2048");
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(site.url + link({ tab: "odds", rules: WIDE }));
  await sees(page, ".fault.memory", "The browser ran out of memory");
  await page.selectOption("#gallery", "craps");
  await sees(page, ".verdict", "49.29%");
});

visit("a sample game is stepped through to its end", async (page) => {
  await sees(page, ".verdict", "is best");
  await press(page, "Play a game");
  await sees(page, "#sample-story p:last-child", "Turn 1");
  await press(page, "Next turn");
  await sees(page, "#sample-story p:last-child", "Turn 2");
  await press(page, "To the end");
  await sees(page, "#sample-story p:last-child", "The winner is");
});

visit("a draft survives a reload, the gallery and a link", async (page) => {
  await rules(page).fill(FIRST_SIX);
  await page.getByLabel("sides").fill("3");
  await sees(page, ".verdict", "60.00%");
  const url = await sharedLink(page);
  await page.reload();
  await sees(page, ".verdict", "60.00%");

  await page.selectOption("#gallery", "craps");
  await sees(page, ".verdict", "49.29%");
  await page.goto(url);
  await sees(page, ".verdict", "60.00%");
  await page.reload();
  await press(page, "Bring my draft back");
  await sees(page, ".verdict", "49.29%");
  await rules(page).pressSequentially("  ");
  await page.reload();
  await page.selectOption("#gallery", { label: "First six (draft)" });
  await sees(page, "#odds-result h2", "First six");
});

// Links of version 1 must open for ever, so this one is written out.
visit(
  "a link of version 1 opens",
  (page) => sees(page, ".verdict", "Seat 0 is best: 57.14%"),
  "#v=1&tab=odds&rules=players+2%0Aparam+n+%3D+6%0Aturn+%7B+if+chance%281%2C+n%29+%7B+win+%7D+%7D&method=solve&play=best&games=&seed=&param.n=4",
);

visit(
  "a link of a later version says so",
  (page) => sees(page, "#notice", "later version"),
  "#v=2&tab=odds&rules=x",
);

const MARKUP = "<img src=x onerror=alert(1)><b>";

visit(
  "text from a link stays text",
  async (page) => {
    await sees(page, "#odds-result h2", MARKUP);
    await sees(page, "#odds-result td", MARKUP);
    await press(page, "Play a game");
    await sees(page, "#sample-story", MARKUP);
    await page.locator("#params").getByLabel("players").fill(MARKUP);
    await sees(page, ".fault", MARKUP);
    assert.equal(await page.locator("main :is(img, b)").count(), 0);
  },
  link({
    tab: "odds",
    rules: `game "${MARKUP}"\nplayers 2\nturn { tally "${MARKUP}"; if d2 == 1 { win } else { end "${MARKUP}" } }`,
  }),
);

visit("a simulation says that its choices are random", async (page) => {
  await page.selectOption("#gallery", "tic-tac-toe");
  await page.selectOption("#method", "simulate");
  await sees(page, "#odds-result .verdict + .warning", "at random");
});

visit("a rules file from Notepad is opened", async (page) => {
  const buffer = Buffer.from(`\ufeff${FIRST_SIX.replaceAll("\n", "\r\n")}`, "utf16le");
  await page.setInputFiles("#rules-file", { name: "six.game", mimeType: "text/plain", buffer });
  await sees(page, ".verdict", "54.55%");
});
