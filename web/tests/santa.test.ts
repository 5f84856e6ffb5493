// Secret Santa, from the first names to the second year.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  answering,
  asStranger,
  csv,
  drawn,
  field,
  file,
  link,
  pick,
  press,
  sees,
  sharedLink,
  site,
  slowDown,
  unfold,
  upload,
  visit,
  yours,
} from "./support";

const NAMES = ["Ann", "Bo", "Cy", "Di", "Evelina", "Fay"];
const DEAL = link({ tab: "deal" });

/** Who gives to whom in that column. */
function gifts(sheet: string, heading: string): Record<string, string> {
  const [headings, ...rows] = sheet
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));
  assert.ok(headings.includes(heading), sheet);
  return Object.fromEntries(rows.map((row) => [row[0], row[headings.indexOf(heading)]]));
}

/** No field has anybody's name in it but the list of players, and no text pairs two. */
async function assertNothingIsShown(page: Page) {
  const fields = await page.locator("#deal :is(input, textarea):visible").all();
  const texts = await Promise.all(fields.map((it) => it.inputValue()));
  const lines = [
    ...texts,
    await page.innerText("#deal > .card"),
    await page.innerText("#deal-result"),
  ]
    .join("\n")
    .split("\n");
  const tells = (line: string) => NAMES.filter((name) => line.includes(name)).length > 1;
  assert.deepEqual(lines.filter(tells), []);
  assert.deepEqual(
    texts.filter((text) => NAMES.includes(text)),
    [],
  );
}

async function firstYear(page: Page) {
  await page.getByRole("radio", { name: "Secret Santa" }).check();
  await page.fill("#players", NAMES.join("\n"));
  await page.getByLabel("No two draw each other").check();
  await unfold(page, "People");
  await field(page, "Household or group: Ann").pressSequentially("Lee");
  await field(page, "Household or group: Bo").pressSequentially("Lee");
  await field(page, "Wish list: Cy").fill("<b>tea</b>");
  await press(page, "Draw");
  const dealt = await csv(page);
  assert.match(dealt, /^name,group,wish list,Round 1\nAnn,Lee,,(?!Bo)/);
  return dealt;
}

async function toTell(page: Page) {
  await unfold(page, "whose have changed");
  return (await page.innerText(".to-tell")).replace(/^.*: |\.$/g, "").split(", ");
}

async function join(page: Page, name: string) {
  await field(page, "Somebody joins").fill(name);
  await press(page, "Add");
  await sees(page, "#deal-table", name);
}

function assertFollows(sheet: string, before: Record<string, string>) {
  const now = gifts(sheet, "Round 2");
  assert.deepEqual(gifts(sheet, "Round 1"), { ...before, Gus: "" });
  assert.deepEqual(Object.values(now).sort(), [...NAMES, "Gus"]);
  assert.ok(Object.entries(now).every(([giver, to]) => to !== before[giver] && now[to] !== giver));
}

visit(
  "each person's link holds their own draw and nothing else",
  async (page) => {
    const giving = gifts(await firstYear(page), "Round 1");
    await assertNothingIsShown(page);
    const links = [];
    for (const name of NAMES) {
      links.push(await sharedLink(page, `Copy the link for ${name}`));
    }
    assert.equal(new Set(links.map((it) => it.length)).size, 1);
    const at = NAMES.findIndex((name) => giving[name] === "Cy");
    const held = Buffer.from(
      new URLSearchParams(links[at].split("#")[1]).get("text") ?? "",
      "base64url",
    );
    assert.equal(
      String(held).trimEnd(),
      `${NAMES[at]}\n\nRound 1: You give to Cy\n  Wish list: <b>tea</b>`,
    );
    assert.match(links[at], /#v=2&tab=envelope&text=[\w-]+&check=\w{8}$/);

    const requests = site.sent.length;
    await asStranger(links[at], async (other) => {
      await sees(other, "#own-envelope", `For ${NAMES[at]}`);
      assert.doesNotMatch(await other.innerText("body"), /give to/);
      await press(other, "Show my draw");
      await sees(other, "#own-envelope", "You give to Cy");
      await sees(other, "#own-envelope", "<b>tea</b>");
      assert.equal(await other.evaluate(() => localStorage.length), 0);
    });
    assert.ok(site.sent.slice(requests).every(([path]) => !path.endsWith(".wasm")));
    await asStranger(links[at].slice(0, -30), (other) => sees(other, "#own-envelope", "cut short"));
  },
  DEAL,
);

visit(
  "year two, from last year's download and with one more person",
  async (page) => {
    const before = gifts(await firstYear(page), "Round 1");
    const { name, buffer } = await file(page, "Download XLSX");
    assert.equal(name, "secret-santa-round-1.xlsx");
    const secondYear = async (page: Page) => {
      await upload(page, "family.xlsx", buffer);
      await sees(page, ".question", "Round 1 filled in");
      await assertNothingIsShown(page);
      await join(page, "Gus");
      // It asks first, and does not take last year's for this year's.
      await press(page, "Draw");
      await press(page, "Draw the next round");
      await drawn(page);
      await assertNothingIsShown(page);
      return csv(page);
    };
    // The rules come back even after other work.
    await press(page, "New deal");
    await page.getByRole("radio", { name: "League" }).check();
    assertFollows(await secondYear(page), before);
    assert.ok(await page.getByLabel("No two draw each other").isChecked());
    await asStranger(DEAL, async (other) =>
      assert.deepEqual(Object.keys(gifts(await secondYear(other), "Round 2")), [...NAMES, "Gus"]),
    );
  },
  DEAL,
);

visit(
  "year two, from last year's document",
  async (page) => {
    const before = gifts(await firstYear(page), "Round 1");
    await page.reload();
    await unfold(page, "People");
    await join(page, "Gus");
    await answering(page, true, () => press(page, "Draw the next round"));
    await sees(page, "#deal-table", "Round 2");
    assertFollows(await csv(page), before);
    await assertNothingIsShown(page);
    assert.equal((await yours(page, "deals")).length, 2);
  },
  DEAL,
);

visit(
  "a late joiner changes one other person's draw, and a leaver one more",
  async (page) => {
    const before = gifts(await firstYear(page), "Round 1");
    await page.getByLabel("No two draw each other").uncheck();
    await join(page, "Gus");
    await press(page, "Mend the last draw");
    const now = gifts(await csv(page), "Round 1");
    const changed = NAMES.filter((name) => now[name] !== before[name]);
    assert.equal(changed.length, 1);
    await assertNothingIsShown(page);
    assert.deepEqual(await toTell(page), [...changed, "Gus"]);

    // A second repair starts from the first, by either button and after a reload.
    await page.reload();
    await sharedLink(page, "Copy the link for Gus");
    await join(page, "Hal");
    await press(page, "Mend the draw");
    const later = gifts(await csv(page), "Round 1");
    const moved = Object.keys(now).filter((name) => later[name] !== now[name]);
    assert.equal(moved.length, 1);
    assert.deepEqual(new Set(await toTell(page)), new Set([...changed, ...moved, "Hal"]));

    await page.getByLabel("Leaves: Gus").check();
    await page.getByLabel("Leaves: Hal").check();
    await slowDown(page, 400);
    await press(page, "Mend the last draw");
    const left = gifts(await csv(page), "Round 1");
    const kept = NAMES.filter((name) => NAMES.includes(later[name]));
    assert.ok(kept.every((name) => left[name] === later[name]));
    assert.deepEqual(Object.values(left).sort(), ["-", "-", ...NAMES]);

    await page.getByLabel("Leaves: Hal").uncheck();
    await press(page, "Mend the last draw");
    assert.ok(NAMES.includes(gifts(await csv(page), "Round 1").Hal));
  },
  DEAL,
);

visit(
  "a wish keeps the draw, also if a declined Draw or a reload follows at once",
  async (page) => {
    const before = gifts(await firstYear(page), "Round 1");
    await slowDown(page, 400);
    await field(page, "Wish list: Di").fill("socks");
    await answering(page, false, () => press(page, "Draw"));
    assert.deepEqual(gifts(await csv(page), "Round 1"), before);
    await field(page, "Wish list: Di").fill("gloves");
    await page.waitForFunction(() => JSON.stringify(localStorage).includes("gloves"));
    await page.reload();
    assert.match(await csv(page), /gloves/);
    assert.deepEqual(gifts(await csv(page), "Round 1"), before);
  },
  DEAL,
);

visit(
  "no one click or key shows a secret draw, or loses it",
  async (page) => {
    const dealt = await firstYear(page);
    await answering(page, false, () => page.click("#secret"));
    await press(page, "Open the draw of Ann");
    assert.doesNotMatch(await page.innerText("#envelope"), /give to/);
    await press(page, "Close");
    for (const job of ["Rota", "Groups", "Secret Santa"]) {
      await page.getByRole("radio", { name: job }).check();
      await sees(page, "#deal-table", "stays hidden");
      await assertNothingIsShown(page);
    }
    await answering(page, false, () => press(page, "Draw again"));
    await answering(page, false, () => press(page, "Draw"));
    await sharedLink(page);
    await sees(page, "#notice", "whole secret draw");
    await page.locator("#players").pressSequentially("x");
    await page.reload();
    await press(page, "Back to the last draw");
    assert.equal(await csv(page), dealt);

    await upload(page, "drawn.csv", dealt);
    await answering(page, false, () => press(page, "Show the text"));
    await assertNothingIsShown(page);
    await unfold(page, "Columns");
    await answering(page, false, () => pick(page, "Round 1", "Wish list"));
    await assertNothingIsShown(page);
    await answering(page, true, () => page.click("#secret"));
    await page.waitForSelector("#players:visible");
  },
  DEAL,
);

visit(
  "a new wish keeps the draw, and marks the one who must hear of it",
  async (page) => {
    const before = gifts(await firstYear(page), "Round 1");
    await field(page, "Wish list: Di").fill("ink");
    await sees(page, "#deal-above", "Some links have changed");
    await page.reload();
    assert.deepEqual(await toTell(page), [NAMES.find((name) => before[name] === "Di")]);
    assert.deepEqual(gifts(await csv(page), "Round 1"), before);
  },
  DEAL,
);

visit(
  "mending a sheet of two years leaves the first as it was",
  async (page) => {
    await upload(
      page,
      "two.csv",
      "name,Round 1,Round 2\nAnn,Bo,Cy\nBo,Cy,Di\nCy,Di,Ann\nDi,Ann,Bo\n",
    );
    await join(page, "Gus");
    await press(page, "Mend the draw");
    assert.deepEqual(gifts(await csv(page), "Round 1"), {
      Ann: "Bo",
      Bo: "Cy",
      Cy: "Di",
      Di: "Ann",
      Gus: "",
    });
  },
  DEAL,
);

visit(
  "other names of the same number never take over a draw",
  async (page) => {
    await page.getByRole("radio", { name: "Secret Santa" }).check();
    await page.fill("#players", NAMES.join("\n"));
    await press(page, "Draw");
    const dealt = await csv(page);
    await page.fill("#players", [...NAMES.slice(1), "Ivy"].join("\n"));
    await sees(page, "#deal-table", "Ivy");
    await press(page, "Count the deals");
    await sees(page, "#deal-answer", "Exactly");
    await press(page, "Back to the last draw");
    assert.equal(await csv(page), dealt);
  },
  DEAL,
);

// Links of version 1 must open for ever, so this one is written out.
visit(
  "a secret deal from a link of version 1 is revealed one player at a time, as text",
  async (page) => {
    await press(page, "Open the draw of Ann");
    await press(page, "Show my draw");
    assert.equal(await page.innerText("#envelope-text p"), "Round 1: You give to <b>Bo</b>");
    await press(page, "Close");
    await page.waitForSelector("#envelope-text:empty", { state: "attached" });
    assert.equal(await page.locator("main b").count(), 0);
  },
  "#v=1&tab=deal&players=Ann%0A%3Cb%3EBo%3C%2Fb%3E%0ACy&items=&rounds=&seed=&eachOther=true&noMutual=false&oneLoop=true&sitOut=false&repeat=false&secret=true&from=&keep=&edits=%5B%5B%22Cy%22%2C0%2C%22Ann%22%5D%5D&drawn=7",
);
