import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { launch } from "../scripts/browser";
import { TARGET } from "../scripts/paths";
import { serve } from "../scripts/server";

export const site = await serve(0, "/some/sub/path/");
const browser = await launch();
after(async () => {
  await browser.close();
  site.server.close();
});

/** A test in a fresh browser profile. The page may throw nothing, and ask only for its own files. */
export function visit(name: string, body: (page: Page) => Promise<void>, fragment = "") {
  test(name, async () => {
    const context = await browser.newContext();
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => {
      if (request.method() !== "GET" || !request.url().startsWith(site.url)) {
        faults.push(request.url());
      }
    });
    try {
      const page = await context.newPage();
      page.setDefaultTimeout(90_000);
      await page.goto(site.url + fragment);
      await page.waitForSelector("#loading:empty", { state: "attached" });
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export const link = (fields: Record<string, string>) =>
  `#${new URLSearchParams({ v: "1", ...fields })}`;

/** What the command prints. `cargo build` makes it. */
export const command = (args: string[], input: string | Buffer = "") =>
  execFileSync(join(TARGET, "debug/evenhand"), args, { input, encoding: "utf8", stdio: "pipe" });

export const sees = (page: Page, where: string, hasText: string | RegExp) =>
  page.locator(where, { hasText }).first().waitFor();

export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();

export async function downloaded(page: Page, button: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path());
}

export async function sharedLink(page: Page) {
  await press(page, "Copy link");
  return page.inputValue("#link");
}
