import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { launch } from "../scripts/browser";
import {
  command,
  downloaded,
  FIRST_SIX,
  field,
  figures,
  file,
  go,
  link,
  pick,
  press,
  sees,
  site,
  unfold,
  verdict,
  visit,
} from "./support";

const rules = (page: Page) => field(page, "Rules");
const json = (args: string) => JSON.parse(command([...args.split(" "), "--format=json"]));

async function choose(page: Page, game: string, params: Record<string, string> = {}) {
  await page.selectOption("#gallery", game);
  for (const [name, value] of Object.entries(params)) {
    await field(page, name).fill(value);
  }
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
    ["kuhn-poker"],
  ];
  for (const [game, ...params] of games) {
    await choose(page, game, Object.fromEntries(params.map((param) => param.split("="))));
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
  link({ tab: "odds", rules: FIRST_SIX, method: "simulate", games: "5,000", seed: "9" }),
);

for (const cores of [1, 3]) {
  visit(
    `simulations and comparisons on ${cores} workers are those of the command`,
    async (page) => {
      await page.addInitScript(
        `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${cores} })`,
      );
      await page.reload();
      await choose(page, "pig", { goal: "15" });
      await pick(page, "Choices", "A style for each seat");
      await pick(page, "Seat 0", "hold_at");
      await field(page, "n").fill("9");
      await pick(page, "Seat 1", "Search");
      await field(page, "playouts").fill("30");
      await field(page, "Seed").fill("4");
      await field(page, "Games").fill("300");
      const simulated = "--play=hold_at:9,search:30 --simulate=300 --seed=4 --length";
      assert.deepEqual(await figures(page), json(`odds pig goal=15 ${simulated}`));
      // One more looks at the rules.
      assert.equal(page.workers().length, cores + 1);
      await field(page, "goal").fill("8-10");
      assert.deepEqual(await figures(page), json(`odds pig goal=8..10 ${simulated}`));

      await field(page, "goal").fill("9");
      await pick(page, "Method", "Compare styles");
      assert.deepEqual(await figures(page), json("compare pig goal=9 --seed=4"));
      await field(page, "Games a seating").fill("20");
      await press(page, "Choose the styles");
      await field(page, "playouts").last().fill("10");
      const compared = "--play=random,search:10 --simulate=20 --seed=4";
      assert.deepEqual(await figures(page), json(`compare pig goal=9 ${compared}`));
    },
  );
}

visit(
  "points, records, spreads, fractions and a script are asked for as in the command",
  async (page) => {
    await choose(page, "ability-score");
    assert.deepEqual((await figures(page)).records, json("odds ability-score").records);
    await choose(page, "kuhn-poker");
    await unfold(page, "More to ask");
    await pick(page, "Spread of a tally", "chips");
    await field(page, "Error to reach").fill("1e-9");
    await sees(page, '#odds-result[aria-busy="false"] h3', "Spread of");
    const { goal, spread } = await figures(page);
    const poker = json("odds kuhn-poker --spread=chips --within=1e-9");
    assert.deepEqual([goal, spread], [poker.goal, poker.spread]);

    await choose(page, "pig", { goal: "6" });
    await unfold(page, "More to ask");
    await pick(page, "Figures", "Exact fractions");
    await field(page, "The odds after these rolls, cards and choices").fill("3");
    const { seats, choice } = await figures(page);
    const theirs = json("odds pig goal=6 --exact --after=3");
    assert.deepEqual([seats, choice], [theirs.seats, theirs.choice]);
    await sees(page, "#odds-result td", seats[0].exact);
    assert.equal(
      (await file(page, "Download CSV")).name,
      "pig-2-players-goal-6-head-start-0-after-3-odds.csv",
    );
    assert.equal((await file(page, "Download the rules")).name, "pig.game");
  },
);

visit("styles are picked by keyboard, and none that is out of sight counts", async (page) => {
  await choose(page, "pig", { goal: "9" });
  await verdict(page, "is best");
  await page.getByRole("combobox", { name: "Choices" }).focus();
  for (const _ of ["random", "search", "hold_at"]) {
    await page.keyboard.press("ArrowDown");
  }
  await sees(page, "#odds-result", "one whole number for “n”");
  assert.equal(await page.inputValue("#method"), "solve");
  await page.keyboard.press("Tab");
  await page.keyboard.type("5");
  assert.deepEqual((await figures(page)).seats, json("odds pig goal=9 --play=hold_at:5").seats);

  await go(page, link({ tab: "odds", rules: FIRST_SIX, method: "compare", compared: "gone" }));
  await sees(page, '#odds-result[aria-busy="false"] h2', "First six");
});

visit("the strategy table is looked up in, and downloaded", async (page) => {
  await choose(page, "pig", { goal: "30" });
  await verdict(page, "is best");
  await press(page, "Show the strategy table");
  for (const [name, value] of [
    ["total", "2"],
    ["me.score", "0"],
    ["next.score", "10"],
  ]) {
    await field(page, name).fill(value);
  }
  await sees(page, "#strategy-table .method", /^1 row/);
  await sees(page, "#strategy-table td", "Roll");
  const table = String(await downloaded(page, "Download the table"));
  const cells = await page.locator("#strategy-table td").allTextContents();
  assert.ok(table.replaceAll(",,", ",").includes(`\n${cells.join()}\n`), cells.join());
});

visit("a sweep features one setting, in its table, its chart and its sample game", async (page) => {
  await page.setViewportSize({ width: 340, height: 640 });
  await choose(page, "ball-gift", { green: "0..3", red: "0..2" });
  await verdict(page, "The fairest is green=");
  const [, green, red] = /green=(\d) red=(\d)/.exec(await page.innerText(".verdict")) ?? [];
  assert.notEqual(green + red, "00");
  const chart = page.getByRole("img", { name: "Each seat's wins at each setting" });
  assert.equal(await chart.locator(".c0 polyline").count(), 4);
  const mark = await page.getByRole("cell", { name: "fairest" }).boundingBox();
  assert.ok(mark && mark.x + mark.width <= 340);
  await page.waitForSelector("#odds-result .table.wide");
  await press(page, "Play a game");
  await sees(page, "#sample-story p", `green=${green}, red=${red}`);
});

visit(
  "a default that follows another parameter shows what it is now",
  async (page) => {
    const usual = (text: string) =>
      page.locator(`#params label:last-child [placeholder="${text}"]`).waitFor();
    await usual("12");
    await field(page, "sides").fill("1,000");
    await usual("2000");
    await field(page, "sides").fill("3,4,5");
    await usual("varies");
  },
  link({ tab: "odds", rules: FIRST_SIX.replace("turn", "param twice = 2 * sides\nturn") }),
);

visit("best play is played against, and a move is taken back", async (page) => {
  await choose(page, "tic-tac-toe");
  await verdict(page, /./);
  await pick(page, "You play", "Seat 1");
  await press(page, "Play a game");
  const options = page.locator("#sample-prompt:not([inert]) fieldset button");
  await options.nth(7).waitFor();
  await options.first().click();
  await options.nth(7).waitFor({ state: "detached" });
  await press(page, "Take back");
  for (const left of [8, 6, 4, 2]) {
    await sees(page, "#sample-story", `Turn ${9 - left}`);
    await options.nth(left - 1).waitFor();
    await options.last().click();
    await page.waitForSelector("#sample-prompt:not([inert])");
    if ((await options.count()) === 0) {
      break;
    }
  }
  await sees(page, "#sample-story p:last-child", /The winner is seat 0|no winner/);
  // Only other rules, parameters or styles end a game.
  await press(page, "Run");
  await verdict(page, /./);
  await sees(page, "#sample-story", "Turn 1");
});

visit("a game with secrets hides the other's card until it is over", async (page) => {
  await choose(page, "kuhn-poker");
  await verdict(page, /./);
  await pick(page, "You play", "Seat 0");
  await pick(page, "Others play", "Search");
  await press(page, "Play a game");
  await sees(page, ".position", /Your card: \d/);
  assert.doesNotMatch(await page.innerText("#sample"), /seat 1's card/i);
  await press(page, "Bet");
  await sees(page, "#sample-story", "seat 1's card");
});

visit(
  "the editor knows the newer words",
  async (page) => {
    for (const word of ["secret", "strategy", "prefer", "record", "highest", "secretly", "show"]) {
      await sees(page, ".tok-keyword", word);
    }
    await sees(page, ".tok-atom", "top");
  },
  link({ tab: "odds", rules: "secret strategy prefer record highest secretly show top" }),
);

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
  await sees(page, ".method", /Simulated: [\d,]+ games/);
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

visit(
  "a simulation is offered only where it helps, and then answers",
  async (page) => {
    const offer = page.getByRole("button", { name: /Simulate it/ });
    await field(page, "sides").fill("1..100000");
    await sees(page, ".fault.limit", "shorter ranges");
    assert.equal(await offer.count(), 0);
    await rules(page).fill(
      "players 2\ntable n = 0\nturn { choose step in 1..2; n += step; if d6 == 1 { win } }",
    );
    await offer.click();
    await sees(page, "#odds-result .method", "Simulated");
  },
  link({ tab: "odds", rules: FIRST_SIX }),
);

// Links of version 1 must open for ever, so this one is written out.
visit(
  "a link of version 1 opens",
  (page) => sees(page, ".verdict", "Seat 0 is best: 57.14%"),
  "#v=1&tab=odds&rules=players+2%0Aparam+n+%3D+6%0Aturn+%7B+if+chance%281%2C+n%29+%7B+win+%7D+%7D&method=solve&play=best&games=&seed=&param.n=4",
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

visit("a rules file from Notepad is opened", async (page) => {
  const buffer = Buffer.from(`\ufeff${FIRST_SIX.replaceAll("\n", "\r\n")}`, "utf16le");
  await page.setInputFiles("#rules-file", { name: "six.game", mimeType: "text/plain", buffer });
  await sees(page, ".verdict", "54.55%");
});
