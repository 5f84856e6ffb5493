// Measures the page beside a release build of the command. A missed target goes to standard error.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { launch } from "./browser";
import { TARGET } from "./paths";
import { serve } from "./server";

const [MOST_BYTES, MOST_TIMES, RUNS] = [1_000_000, 4, 5];

const median = (times: number[]): number => times.sort((a, b) => a - b)[RUNS >> 1] ?? Number.NaN;

const [site, browser] = await Promise.all([serve(0, "/"), launch()]);
const [inPage, native]: [number[], number[]] = [[], []];
let bytes = 0;
for (let run = 0; run < RUNS; run++) {
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.waitForSelector("#odds-result .verdict");
  bytes ||= site.sent.reduce((sum, [, size]) => sum + size, 0);

  let start = performance.now();
  await page.selectOption("#gallery", "pig");
  const isShown = (): boolean =>
    /^Pig/.test(document.querySelector("#odds-result h2")?.textContent ?? "");
  await page.waitForFunction(isShown);
  inPage.push(performance.now() - start);
  await page.close();

  start = performance.now();
  execFileSync(join(TARGET, "release/evenhand"), ["odds", "pig", "--threads=1"]);
  native.push(performance.now() - start);
}
await browser.close();
site.server.close();

const times = median(inPage) / median(native);
const seconds = (runs: number[]): string => `${(median(runs) / 1000).toPrecision(3)} s`;
console.log(
  `| page: download before the first game shows | ${Math.round(bytes / 1000)} kB with gzip | | | |`,
);
console.log(
  `| page: pig to 100, from the click to the verdict | ${seconds(inPage)} | the command, one thread | ${seconds(native)} | ${times.toFixed(1)}× as long |`,
);
if (bytes > MOST_BYTES || times > MOST_TIMES) {
  console.error(`missed: page: at most ${MOST_BYTES} bytes, and ${MOST_TIMES}× as long`);
  process.exitCode = 1;
}
