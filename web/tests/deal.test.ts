import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { command, downloaded, link, press, sees, sharedLink, visit } from "./support";

const DEAL = link({ tab: "deal" });
const FAMILY =
  "name;group;2025;2026\nZoë;Lee;Cy;\nBo;Lee;Di;\nCy;Ito;Eve;\nDi;Ito;Zoë;\nEve;;Bo;\n";
const cell = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });

async function csv(page: Page) {
  await sees(page, "#deal-result:not(.outdated) .summary", /Seed|No cell/);
  return String(await downloaded(page, "Download CSV")).replace("\ufeff", "");
}

async function upload(page: Page, name: string, buffer: Buffer) {
  await page.setInputFiles("#sheet-file", { name, mimeType: "application/octet-stream", buffer });
  await sees(page, "#deal-result", name);
}

visit(
  "a seed gives the deal of the command",
  async (page) => {
    const deals = [
      ["Ann\nBo\n=1+1", "gold, silver, tin", "3"],
      ["40", "40", "40"],
      ["30", "Dishes*20,Bins*9,Cook*9,Shop*9", "2"],
    ];
    await page.locator("#deal-form [name=seed]").fill("18446744073709551615");
    for (const [players, items, rounds] of deals) {
      await page.fill("#players", players);
      await page.fill("[name=items]", items);
      await page.fill("[name=rounds]", rounds);
      await press(page, "Draw");
      const args = [
        "--players",
        players.replaceAll("\n", ","),
        "--items",
        items,
        "--rounds",
        rounds,
      ];
      assert.equal(
        await csv(page),
        command(["deal", "draw", ...args, "--seed=18446744073709551615", "--format=csv"]),
      );
    }
  },
  DEAL,
);

visit(
  "a sheet is opened, dealt, and downloaded as a workbook that opens again",
  async (page) => {
    await upload(page, "family.csv", Buffer.from(FAMILY, "latin1"));
    await page.getByLabel("Players draw each other").check();
    await page.getByLabel("No two draw each other").check();
    await page.locator("#deal-form [name=seed]").fill("5");
    await press(page, "Draw");
    const dealt = (await csv(page)).replaceAll(";", ",");
    const args = ["deal", "draw", "-", "--each-other", "--no-mutual", "--format=csv"];
    assert.equal(dealt, command([...args, "--seed=5"], FAMILY));

    const workbook = await downloaded(page, "Download XLSX");
    assert.equal(command(args, workbook), dealt);
    await upload(page, "next.xlsx", workbook);
    assert.equal(await page.inputValue("#players"), dealt);
    await page.setInputFiles("#sheet-file", {
      name: "bad.xlsx",
      mimeType: "text/plain",
      buffer: workbook.subarray(0, 99),
    });
    await sees(page, ".fault", "bad.xlsx");
    assert.equal(await page.inputValue("#players"), dealt);
  },
  DEAL,
);

visit(
  "a sheet in another encoding, with the weeks down the side, is dealt the same way round",
  async (page) => {
    const names = Buffer.from("c0edff2cc1eef0e8f12cc2e5f0e0", "hex");
    const rota = [Buffer.from("Week,Dishes,Bins,Hoover\n1,"), names, Buffer.from("\n2,,,\n")];
    await upload(page, "rota.csv", Buffer.concat(rota));
    await sees(page, ".warning", "windows-1251");
    await page.locator("#deal-form [name=seed]").fill("5");
    await press(page, "Draw");
    const dealt = await csv(page);
    assert.ok(dealt.startsWith("Week,Dishes,Bins,Hoover\n1,Аня,Борис,Вера\n2,"), dealt);
    const args = ["deal", "draw", "-", "--seed=5", "--format=csv"];
    assert.equal(dealt, command(args, Buffer.concat(rota)));
  },
  DEAL,
);

visit(
  "fixed cells stay, and a cleared one is dealt again",
  async (page) => {
    await press(page, "Draw");
    const first = await cell(page, "Ann, Round 1").inputValue();
    await press(page, "Fix Ann, Round 1");
    await cell(page, "Bo, Round 2").fill("-");
    for (let draw = 0; draw < 3; draw++) {
      await press(page, "Draw again");
      assert.match(await csv(page), new RegExp(`Ann,${first},.*\nBo,.*,-\n`));
    }
    await cell(page, "Bo, Round 1").fill(first);
    await press(page, "Draw again");
    await sees(page, ".fault", "has only 1 place");
    await cell(page, "Bo, Round 1").fill("");
    await press(page, "Draw again");
    const dealt = await csv(page);

    const url = await sharedLink(page);
    await page.reload();
    assert.equal(await csv(page), dealt);
    await page.evaluate(() => localStorage.clear());
    await page.goto("about:blank");
    await page.goto(url);
    assert.equal(await csv(page), dealt);
  },
  link({ tab: "deal", players: "Ann,Bo,Cy", items: "9", rounds: "2" }),
);

visit(
  "an impossible deal gives its reason",
  async (page) => {
    await press(page, "Draw");
    await sees(page, ".fault.impossible", "Ann and Bo can have only Cook between them");
  },
  link({ tab: "deal", players: "name\tnever\nAnn\tBins\nBo\tBins", items: "Bins\nCook" }),
);

// Links of version 1 must open for ever, so this one is written out.
visit(
  "a secret deal from a link of version 1 is revealed one player at a time, as text",
  async (page) => {
    await press(page, "Ann");
    assert.equal(await page.innerText("#envelope-text p"), "Round 1: You give to <b>Bo</b>");
    await press(page, "Hide it");
    await page.waitForSelector("#envelope-text:empty", { state: "attached" });
    assert.equal(await page.locator("#deal-result table, main b").count(), 0);
  },
  "#v=1&tab=deal&players=Ann%0A%3Cb%3EBo%3C%2Fb%3E%0ACy&items=&rounds=&seed=&eachOther=true&noMutual=false&oneLoop=true&sitOut=false&repeat=false&secret=true&from=&keep=&edits=%5B%5B%22Cy%22%2C0%2C%22Ann%22%5D%5D&drawn=7",
);

visit(
  "a secret draw outlasts a stray key, and is replaced only if the user agrees",
  async (page) => {
    await press(page, "Draw");
    const dealt = await csv(page);
    await press(page, "Copy link");
    await sees(page, "#notice", "whole secret draw");
    await page.locator("#players").pressSequentially("x");
    await page.reload();
    await press(page, "Back to the last draw");
    assert.equal(await csv(page), dealt);
    const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
    await Promise.all([asked, press(page, "Draw again")]);
    assert.equal(await csv(page), dealt);
  },
  link({ tab: "deal", players: "12", eachOther: "true", secret: "true" }),
);

visit(
  "pins do not carry over to another sheet",
  async (page) => {
    await press(page, "Draw");
    await press(page, "Pin all");
    await page.fill("#players", "name,2025\nAnn,Item 1\nBo,Item 2");
    await press(page, "Draw");
    assert.equal(await csv(page), "name,2025\nAnn,Item 1\nBo,Item 2\n");
  },
  link({ tab: "deal", players: "Ann,Bo", items: "99" }),
);
