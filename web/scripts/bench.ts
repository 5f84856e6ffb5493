// Measures the page beside a release build of the command. A missed target goes to standard error.

import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { launch } from "./browser";
import { TARGET } from "./paths";
import { serve } from "./server";

const [MOST_BYTES, MOST_TIMES, RUNS] = [1_000_000, 4, 5];

const median = (times: number[]): number => times.sort((a, b) => a - b)[RUNS >> 1] ?? Number.NaN;

const [site, browser] = await Promise.all([serve(0, "/"), launch()]);

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const command = (...args: string[]): Promise<number> =>
  timed(() => execFileSync(join(TARGET, "release/evenhand"), args));

/** From the click on Run to the figures, once the workers have started. */
async function simulated(cores: number): Promise<number> {
  const page = await browser.newPage();
  await page.addInitScript(
    `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${cores} })`,
  );
  await page.goto(site.url);
  await page.selectOption("#gallery", "tic-tac-toe");
  await page.getByRole("combobox", { name: "Choices" }).selectOption("search");
  await page.locator("#odds-form [name=seed]").fill("1");
  const figures = page.locator('#odds-result[aria-busy="false"]', { hasText: "from seed 1," });
  await figures.waitFor();
  const time = await timed(async () => {
    await page.getByRole("button", { name: "Run" }).click();
    await page.waitForFunction(() => document.getElementById("odds-result")?.ariaBusy === "false");
  });
  await page.close();
  return time;
}

const cores = availableParallelism();
const times: Record<"pig" | "nativePig" | "shared" | "alone" | "nativeShared", number[]> = {
  pig: [],
  nativePig: [],
  shared: [],
  alone: [],
  nativeShared: [],
};
let bytes = 0;
for (let run = 0; run < RUNS; run++) {
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.waitForSelector("#odds-result .verdict");
  bytes ||= site.sent.reduce((sum, [, size]) => sum + size, 0);
  const isShown = (): boolean =>
    /^Pig/.test(document.querySelector("#odds-result h2")?.textContent ?? "");
  const pig = await timed(async () => {
    await page.selectOption("#gallery", "pig");
    await page.waitForFunction(isShown);
  });
  await page.close();
  times.pig.push(pig);
  times.nativePig.push(await command("odds", "pig", "--threads=1"));
  times.shared.push(await simulated(cores));
  times.alone.push(await simulated(1));
  times.nativeShared.push(
    await command("odds", "tic-tac-toe", "--play=search", "--simulate=200", "--seed=1"),
  );
}
await browser.close();
site.server.close();

const seconds = (runs: number[]): string => `${(median(runs) / 1000).toPrecision(3)} s`;
const ratio = (ours: number[], theirs: number[]): number => median(ours) / median(theirs);
const row = (what: string, ours: number[], peer: string, theirs: number[]): string =>
  `| page: ${what} | ${seconds(ours)} | ${peer} | ${seconds(theirs)} | ${ratio(ours, theirs).toFixed(2)}× as long |`;
const search = `200 games of tic-tac-toe with search, on ${cores} workers`;
const rows = [
  `| page: download before the first game shows | ${Math.round(bytes / 1000)} kB with gzip | | | |`,
  row(
    "pig to 100, from the click to the verdict",
    times.pig,
    "the command, one thread",
    times.nativePig,
  ),
  row(search, times.shared, "one worker", times.alone),
  row(search, times.shared, `the command, ${cores} threads`, times.nativeShared),
];
console.log(rows.join("\n"));
if (bytes > MOST_BYTES || ratio(times.pig, times.nativePig) > MOST_TIMES) {
  console.error(`missed: page: at most ${MOST_BYTES} bytes, and ${MOST_TIMES}× as long`);
  process.exitCode = 1;
}
