import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Browser, Page } from "playwright-core";
import { launch } from "../scripts/browser";
import { TARGET } from "../scripts/paths";
import { serve } from "../scripts/server";

export const site = await serve(0, "/some/sub/path/");
let browser: Promise<Browser> | undefined;
after(async () => {
  await (await browser)?.close();
  site.server.close();
});

export const PHONE = { width: 360, height: 640 };

export async function go(page: Page, address = "") {
  page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 90_000));
  await page.goto(address.startsWith("http") ? address : site.url + address);
  await page.waitForSelector("#loading:empty, .for-one", { state: "attached" });
  return page;
}

/** A test in a fresh browser profile. The page may throw nothing, and ask only for its own files. */
export function visit(name: string, body: (page: Page) => Promise<void>, fragment = "") {
  test(name, () => asStranger(fragment, body));
}

/** Opens the address in a browser that has never seen the page. */
export async function asStranger(address: string, body: (page: Page) => Promise<void>) {
  browser ??= launch();
  const context = await (await browser).newContext();
  const faults: string[] = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("request", (request) => {
    if (request.method() !== "GET" || !request.url().startsWith(site.url)) {
      faults.push(request.url());
    }
  });
  try {
    await body(await go(await context.newPage(), address));
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

export const anotherTab = async (page: Page, address = "") =>
  go(await page.context().newPage(), address);

/** From now on each job takes this much longer, as on a slow device. */
export const slowDown = (page: Page, milliseconds: number) =>
  page.evaluate((milliseconds) => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (order) {
      setTimeout(() => post.call(this, order), milliseconds);
    };
  }, milliseconds);

export const link = (fields: Record<string, string>) =>
  `#${new URLSearchParams({ v: "1", ...fields })}`;

/** What the command prints. `cargo build` makes it. */
export const command = (args: string[], input: string | Buffer = "") =>
  execFileSync(join(TARGET, "debug/evenhand"), args, { input, encoding: "utf8", stdio: "pipe" });

export const sees = (page: Page, where: string, hasText: string | RegExp) =>
  page.locator(where, { hasText }).first().waitFor();

export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();

export const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });

export const pick = (page: Page, name: string, label: string) =>
  page.getByRole("combobox", { name, exact: true }).selectOption({ label });

export const unfold = (page: Page, text: string | RegExp) =>
  page.locator("details:not([open]) > summary:visible", { hasText: text }).first().click();

/** Does something that asks a question, and answers that. */
export async function answering(page: Page, isYes: boolean, action: () => Promise<unknown>) {
  const asked = page.waitForEvent("dialog").then((it) => (isYes ? it.accept() : it.dismiss()));
  await Promise.all([asked, action()]);
}

export async function file(page: Page, button: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()) };
}

export const downloaded = async (page: Page, button: string) => (await file(page, button)).buffer;

export async function sharedLink(page: Page, button = "Copy link") {
  await press(page, button);
  return page.inputValue("#link");
}

export const FIRST_SIX =
  'game "First six"\nplayers 2\nparam sides = 6\nturn { if roll(1..sides) == 1 { win } }';

export const verdict = (page: Page, text: string | RegExp) =>
  sees(page, '#odds-result[aria-busy="false"] .verdict', text);

export async function figures(page: Page) {
  await page.waitForSelector('#odds-result[aria-busy="false"] h2');
  return JSON.parse(String(await downloaded(page, "Download JSON")));
}

export const drawn = (page: Page) =>
  sees(page, "#deal-result:not(.outdated) #deal-below .summary", /Seed|No cell/);

/** The deal on screen, once there is one. */
export async function csv(page: Page) {
  await drawn(page);
  return String(await downloaded(page, "Download CSV")).replace("\ufeff", "");
}

export async function upload(page: Page, name: string, buffer: Buffer | string) {
  const mimeType = "application/octet-stream";
  await page.setInputFiles("#sheet-file", { name, mimeType, buffer: Buffer.from(buffer) });
  await sees(page, "#opened", name);
}

/** The labels of a tool's own documents. */
export const yours = (page: Page, picker: string) =>
  page.locator(`#${picker} [label=Yours] option`).allTextContents();
