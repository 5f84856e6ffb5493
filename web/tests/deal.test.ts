import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  asStranger,
  command,
  csv,
  downloaded,
  drawn,
  field,
  file,
  go,
  link,
  pick,
  press,
  sees,
  sharedLink,
  slowDown,
  unfold,
  upload,
  visit,
  yours,
} from "./support";
import { workbook } from "./workbook";

const DEAL = link({ tab: "deal" });
const FAMILY =
  "name;group;2025;2026\nZoë;Lee;Cy;\nBo;Lee;Di;\nCy;Ito;Eve;\nDi;Ito;Zoë;\nEve;;Bo;\n";
const deal = (args: string, sheet: string | Buffer = "") =>
  command(["deal", ...args.split(" "), "--format=csv"], sheet);
const tick = (page: Page, label: string) => page.locator("#deal-form").getByLabel(label).check();

async function seed(page: Page, text: string) {
  await unfold(page, /^More$/);
  await field(page, "Seed").fill(text);
}

visit(
  "a seed gives the deal of the command",
  async (page) => {
    const deals = [
      ["Ann\nBo\n=1+1", "gold,silver,tin", "3"],
      ["40", "40", "40"],
      ["30", "Dishes*20,Bins*9,Cook*9,Shop*9", "2"],
    ];
    await seed(page, "18446744073709551615");
    for (const [players, items, rounds] of deals) {
      await page.fill("#players", players);
      await page.fill("[name=items]", items);
      await page.fill("[name=rounds]", rounds);
      await press(page, "Draw");
      const args = `--players ${players.replaceAll("\n", ",")} --items ${items} --rounds ${rounds}`;
      assert.equal(await csv(page), deal(`draw ${args} --seed=18446744073709551615`));
    }
  },
  DEAL,
);

visit(
  "groups and leagues are those of the command, with an absence too",
  async (page) => {
    await page.fill("#players", "Ada,Ben,Cal,Dot,Eli,Flo,Gus,Hal,Ida");
    const players = "--players Ada,Ben,Cal,Dot,Eli,Flo,Gus,Hal,Ida --seed=1";
    await seed(page, "1");
    await page.getByRole("radio", { name: "Groups" }).check();
    await field(page, "How many").fill("3");
    await tick(page, "As many rounds");
    await press(page, "Draw");
    assert.equal(await csv(page), deal(`groups ${players} --size=3 --rounds=most`));
    await sees(page, ".rounds section:nth-child(4)", "Group 3: ");

    await page.getByRole("radio", { name: "League" }).check();
    await tick(page, "return matches");
    await press(page, "Draw");
    assert.equal(await csv(page), deal(`league ${players} --twice`));
    await sees(page, ".rounds", /Bye: /);
    await press(page, "Away: Ben, Round 3");
    await press(page, "Draw again");
    assert.match(await csv(page), /\nBen,[^,]+,[^,]+,-,/);
  },
  DEAL,
);

visit(
  "a dated rota is mended for a leaver, and has calendars",
  async (page) => {
    await page.fill("#players", "Ann,Bo,Cy,Di,Eve,Fay");
    await page.fill("[name=items]", "Call");
    await page.fill("[name=rounds]", "12");
    await tick(page, "Take turns off");
    await tick(page, "Allow repeats");
    await field(page, "Rounds off between duties").fill("2");
    await unfold(page, "Dates");
    await page.getByLabel("First date").fill("2027-01-04");
    await seed(page, "1");
    await press(page, "Draw");
    const rules = "--items Call --sit-out --repeat --gap=2 --seed=1";
    const dealt = await csv(page);
    assert.equal(
      dealt,
      deal(`draw --players Ann,Bo,Cy,Di,Eve,Fay --rounds=12 --start=2027-01-04 ${rules}`),
    );

    await unfold(page, "People");
    await page.getByLabel("Leaves: Bo").check();
    await pick(page, "Mend from", "2027-01-18");
    await press(page, "Mend the last draw");
    await sees(page, ".to-tell", "Still to be told");
    assert.equal(await csv(page), deal(`repair - --from=3 --leave=Bo ${rules}`, dealt));
    await sees(page, "#deal-above th", "Was");
    const whole = await file(page, "Download the calendar");
    assert.equal(whole.name, "rota-2027-01-18-to-2027-03-22.ics");
    assert.equal(String(whole.buffer).match(/BEGIN:VEVENT/g)?.length, 12);
    await unfold(page, "Each person");
    assert.doesNotMatch(String(await downloaded(page, "Download the calendar of Ann")), /Cy/);
  },
  DEAL,
);

visit(
  "a sheet is opened, dealt, and downloaded as a workbook that opens again",
  async (page) => {
    await upload(page, "family.csv", Buffer.from(FAMILY, "latin1"));
    await tick(page, "No two draw each other");
    await seed(page, "5");
    await press(page, "Keep it, and fill the rest");
    const dealt = (await csv(page)).replaceAll(";", ",");
    const args = "draw - --each-other --no-mutual";
    assert.equal(dealt, deal(`${args} --seed=5`, FAMILY));

    const workbook = await downloaded(page, "Download XLSX");
    assert.equal(deal(args, workbook), dealt);
    await upload(page, "next.xlsx", workbook);
    assert.equal(await page.inputValue("#players"), dealt);
    await upload(page, "bad.xlsx", workbook.subarray(0, 99));
    await sees(page, ".fault", "bad.xlsx");
    await upload(page, "empty.csv", "");
    await sees(page, ".fault", "has no names");
    assert.equal(await page.inputValue("#players"), dealt);
  },
  DEAL,
);

visit(
  "an opened sheet has its table at once, and a workbook a choice of tabs",
  async (page) => {
    const tabs = {
      "Class A": [["name", "Week 1"], ["Ann"], ["Bo"]],
      "Class B": [["name", "Week 1"], ["Kim"], ["Lou"]],
    };
    await upload(page, "classes.xlsx", workbook(tabs));
    await field(page, "Ann, Week 1").waitFor();
    await pick(page, "Tab", "Class B");
    await press(page, "Away: Lou, Week 1");
    await page.fill("[name=items]", "Desk");
    await press(page, "Draw");
    assert.equal(await csv(page), "name,Week 1\nKim,Desk\nLou,-\n");
    assert.equal((await file(page, "Download CSV")).name, "classes-class-b-week-1.csv");
  },
  DEAL,
);

visit(
  "columns that are unclear are asked about, and answered on the page",
  async (page) => {
    await page.getByRole("radio", { name: "Secret Santa" }).check();
    await upload(page, "form.csv", "Elf,Spouse,Shoe\nAnn,Bo,5\nBo,Ann,9\nCy,Di,7\nDi,Cy,6\n");
    await unfold(page, /^More$/);
    await field(page, "Seed").fill("2");
    await pick(page, "Elf", "Names");
    await sees(page, "#deal-above", "“Never” for Spouse under “Columns”");
    await pick(page, "Spouse", "Never");
    await pick(page, "Shoe", "No part of the deal");
    await press(page, "Draw");
    const args = "draw - --each-other --name=Elf --never=Spouse --keep=Shoe --seed=2";
    assert.equal(await csv(page), deal(args, await page.inputValue("#players")));
  },
  DEAL,
);

visit(
  "a sheet in another encoding, with the weeks down the side, is dealt the same way round",
  async (page) => {
    const names = Buffer.from("c0edff2cc1eef0e8f12cc2e5f0e0", "hex");
    const rota = Buffer.concat([
      Buffer.from("Week,Dishes,Bins,Hoover\n1,"),
      names,
      Buffer.from("\n2,,,\n"),
    ]);
    await upload(page, "rota.csv", rota);
    await sees(page, ".warning", "windows-1251");
    await pick(page, "Encoding", "Western European");
    await sees(page, "#deal-table", "Àíÿ");
    await pick(page, "Encoding", "Cyrillic");
    await sees(page, "#deal-table", "Аня");
    await seed(page, "5");
    await press(page, "Draw the next round");
    const dealt = await csv(page);
    assert.ok(dealt.startsWith("Week,Dishes,Bins,Hoover\n1,Аня,Борис,Вера\n2,"), dealt);
    assert.equal(dealt, deal("draw - --next --seed=5", rota));
  },
  DEAL,
);

visit(
  "fixed cells stay, and a cleared one is dealt again",
  async (page) => {
    await press(page, "Draw");
    await drawn(page);
    const first = await field(page, "Ann, Round 1").inputValue();
    await press(page, "Fix Ann, Round 1");
    await press(page, "Away: Bo, Round 2");
    await press(page, "Draw again");
    assert.match(await csv(page), new RegExp(`Ann,${first},.*\nBo,.*,-\n`));
    await field(page, "Bo, Round 1").fill(first);
    await press(page, "Draw again");
    await sees(page, ".fault", "has only 1 place");
    await field(page, "Bo, Round 1").fill("");
    await field(page, "Cy, Round 1").fill("-");
    await press(page, "Draw again");
    const dealt = await csv(page);

    const url = await sharedLink(page);
    await page.reload();
    assert.equal(await csv(page), dealt);
    await asStranger(url, async (other) => assert.equal(await csv(other), dealt));
  },
  link({ tab: "deal", players: "Ann,Bo,Cy", items: "9", rounds: "2" }),
);

visit(
  "on a slow device, Draw waits for what was typed, and its table comes with its seed",
  async (page) => {
    await unfold(page, "People");
    await slowDown(page, 600);
    await field(page, "Never gets: Ann").pressSequentially("Bins");
    await press(page, "Draw");
    await drawn(page);
    assert.equal(await field(page, "Ann, Round 1").inputValue(), "Cook");
    assert.match(await csv(page), /Ann,Bins,Cook/);
  },
  link({ tab: "deal", players: "Ann\nBo", items: "Bins\nCook", rounds: "1" }),
);

visit(
  "a second press while a round is being drawn leaves the table that of the draw",
  async (page) => {
    await drawn(page);
    await slowDown(page, 300);
    await page.getByRole("button", { name: "Draw the next round" }).evaluate((button) => {
      const post = Worker.prototype.postMessage;
      let previews = 0;
      Worker.prototype.postMessage = function (order) {
        post.call(this, order);
        // The second preview is the draw's last job.
        if (order.request.job === "preview" && ++previews === 2) {
          setTimeout(() => (button as HTMLElement).click(), 150);
        }
      };
      (button as HTMLElement).click();
    });
    await sees(page, "#deal-table", "Round 3");
    // Time for a preview of the sheet from before to arrive.
    await page.waitForTimeout(1000);
    await sees(page, "#deal-table", "Round 2 (history)");
  },
  link({ tab: "deal", players: "Ann,Bo,Cy", items: "9", rounds: "2", drawn: "1" }),
);

visit(
  "pins and absences outlast keys in Players, and undoing them changes no draw",
  async (page) => {
    await field(page, "Ann, Round 1").fill("Item 7");
    await press(page, "Away: Bo, Round 2");
    await page.locator("#players").press("Control+End");
    await page.locator("#players").pressSequentially("\nDi");
    await press(page, "Draw");
    const dealt = await csv(page);
    assert.match(dealt, /Ann,Item 7,.*\nBo,.*,-\nCy.*\nDi/);
    const url = await sharedLink(page);
    await press(page, "Undo my changes to cells");
    await press(page, "Undo");
    assert.equal(await csv(page), dealt);
    assert.equal(await sharedLink(page), url);
  },
  link({ tab: "deal", players: "Ann\nBo\nCy", items: "9", rounds: "2" }),
);

visit(
  "other people are another deal, without the pins of the first",
  async (page) => {
    await press(page, "Draw");
    await press(page, "Pin all");
    await page.fill("#players", "name,2025\nAnn,Item 1\nBo,Item 2");
    await press(page, "Keep it, and fill the rest");
    assert.equal(await csv(page), "name,2025\nAnn,Item 1\nBo,Item 2\n");
    assert.equal((await yours(page, "deals")).length, 2);
  },
  link({ tab: "deal", players: "Ann,Bo", items: "99" }),
);

visit(
  "a cell that is fixed in the next round does not make it history",
  async (page) => {
    await upload(page, "weeks.csv", "name,Week 1,Week 2,Week 3\nAnn,a,,\nBo,b,,\nCy,c,,\n");
    await pick(page, "The filled rounds are", "History: draw the next round");
    await sees(page, "#deal-table th", "Week 1 (history)");
    await field(page, "Ann, Week 2").fill("c");
    await press(page, "Draw the next round");
    assert.equal(await csv(page), "name,Week 1,Week 2,Week 3\nAnn,a,c,\nBo,b,a,\nCy,c,b,\n");
  },
  DEAL,
);

visit(
  "a sheet is checked, and its deals are counted and listed",
  async (page) => {
    await press(page, "Count the deals");
    await sees(page, "#deal-answer", "Exactly 12 deals");
    const all = String(await downloaded(page, "Download them all")).slice(1);
    assert.equal(all, deal("list --players=Ann,Bo,Cy --items=a,b,c --rounds=2"));
    await field(page, "Ann, Round 1").fill("a");
    await field(page, "Ann, Round 2").fill("a");
    await press(page, "Check the rules");
    await sees(page, "#deal-answer", "Found 1 broken rule");
  },
  link({ tab: "deal", players: "Ann,Bo,Cy", items: "a,b,c", rounds: "2" }),
);

visit(
  "an impossible deal gives its reason",
  async (page) => {
    await press(page, "Draw");
    await sees(page, ".fault.impossible", "Ann and Bo can have only Cook between them");
  },
  link({ tab: "deal", players: "name\tnever\nAnn\tBins\nBo\tBins", items: "Bins\nCook" }),
);

visit("a long rota is shown a part at a time", async (page) => {
  await go(
    page,
    link({ tab: "deal", players: "3", items: "3", rounds: "365", repeat: "true", drawn: "1" }),
  );
  await drawn(page);
  await pick(page, "Rounds shown", "Round 361 to Round 365");
  assert.match(await field(page, "Player 3, Round 365").inputValue(), /Item \d/);
});

const ROTA = link({
  tab: "deal",
  players: "Ann\nBo\nCy\nDi\nEve",
  items: "Bins\nCook",
  rounds: "8",
  sitOut: "true",
  repeat: "true",
  drawn: "4",
});

visit(
  "the usual rota is told which two rules it needs",
  async (page) => {
    await press(page, "Draw");
    await sees(page, ".fault", "“Take turns off” with “Allow repeats”");
  },
  link({ tab: "deal", players: "5", items: "Bins,Cook", rounds: "8" }),
);

visit(
  "a check is of the table on screen",
  async (page) => {
    await drawn(page);
    const taken = await field(page, "Bo, Round 1").inputValue();
    await field(page, "Ann, Round 1").fill(taken);
    await field(page, "Ann, Round 1").press("Enter");
    await press(page, "Check the rules");
    await sees(page, "#deal-answer", "has only 1 place");
  },
  link({ tab: "deal", players: "Ann,Bo,Cy", items: "3", rounds: "3", drawn: "1" }),
);

visit(
  "a draw outlasts a date, a spelling and an empty line",
  async (page) => {
    const dealt = await csv(page);
    await unfold(page, "Dates");
    await page.getByLabel("First date").fill("2027-01-04");
    await page.fill("#players", "Anne\nBo\nCy\nDi\nEve\n");
    await sees(page, "#deal-table", "Anne");
    const rows = (sheet: string) => sheet.split("\n").slice(1).join().replace("Anne", "Ann");
    assert.equal(rows(await csv(page)), rows(dealt));
    assert.match(String(await downloaded(page, "Download the calendar")), /Anne/);
  },
  ROTA,
);

visit(
  "an absence follows a name that is put right, or is said not to count",
  async (page) => {
    await press(page, "Away: Ann, Round 2");
    await page.fill("#players", "Anne\nBo\nCy\nDi\nEve");
    await press(page, "Draw");
    assert.match(await csv(page), /\nAnne,\w+,-,/);
    await page.fill("#players", "Bo\nCy\nDi\nEve");
    await sees(page, "#deal-above", "you set for Anne do not count");
  },
  ROTA,
);

visit(
  "a new draw leaves one that may have gone out, and can be undone otherwise",
  async (page) => {
    const linked = await csv(page);
    await press(page, "Draw again");
    await sees(page, "#notice", "new document");
    const seed = await page.innerText("#deal-below .summary");
    await press(page, "Draw again");
    await press(page, "Bring that back");
    await sees(page, "#deal-below .summary", /Seed: \d+/.exec(seed)?.[0] ?? "");
    const [, first] = await yours(page, "deals");
    await pick(page, "Deal", first);
    assert.equal(await csv(page), linked);
  },
  ROTA,
);

visit(
  "where to mend from stays as picked, and a repair that fails loses nothing",
  async (page) => {
    const dealt = await csv(page);
    await press(page, "Away: Ann, Round 6");
    await pick(page, "Mend from", "Round 5");
    await press(page, "Away: Bo, Round 7");
    await page.fill("[name=items]", "Bins\nCook*0");
    await press(page, "Mend the last draw");
    await sees(page, ".fault", "places");
    await page.fill("[name=items]", "Bins\nCook");
    await press(page, "Mend the last draw");
    const early = (sheet: string) => sheet.split("\n").map((row) => row.split(",", 5).join());
    assert.deepEqual(early(await csv(page)), early(dealt));
    await sees(page, "#deal-table th", "Round 4 (history)");
  },
  ROTA,
);

visit(
  "people are added several at a time, and removed one at a time",
  async (page) => {
    await unfold(page, "People");
    await field(page, "Somebody joins").fill("Di, Eve");
    await page.keyboard.press("Enter");
    await sees(page, "#deal-table", "Eve");
    await page.getByRole("button", { name: "Remove Bo" }).dblclick();
    await sees(page, "#notice", "Bo is removed");
    assert.equal(await page.inputValue("#players"), "name\nAnn\nCy\nDi\nEve\n");
    await press(page, "Undo");
    await sees(page, "#deal-table", "Bo");
  },
  link({ tab: "deal", players: "Ann\nBo\nCy" }),
);

for (const [layout, sheet] of Object.entries({
  "weeks down the side": "Week,Bins,Cook,Shop\n1,Ann,Bo,Cy\n2,Bo,Cy,Ann\n",
  "players down the side": "name,Week 1,Week 2\nAnn,Bins,Shop\nBo,Cook,Bins\nCy,Shop,Cook\n",
})) {
  visit(
    `a mended sheet with ${layout} is drawn anew with all its players and items`,
    async (page) => {
      await upload(page, "rota.csv", sheet);
      await press(page, "Away: Bo, Week 2");
      await press(page, "Mend the draw");
      await drawn(page);
      await press(page, "Empty it, and draw anew");
      await sees(page, "#deal-below .summary", "The draw is");
      const cell = (name: string) => field(page, `${name}, Week 1`).inputValue();
      const firstWeek = () => Promise.all(["Ann", "Bo", "Cy"].map(cell));
      const dealt = await firstWeek();
      assert.deepEqual(dealt.toSorted(), ["Bins", "Cook", "Shop"]);
      assert.equal(await field(page, "Bo, Week 2").inputValue(), "-");
      await press(page, "Away: Cy, Week 2");
      await press(page, "Mend the last draw");
      await drawn(page);
      assert.deepEqual(await firstWeek(), dealt);
    },
    DEAL,
  );
}
