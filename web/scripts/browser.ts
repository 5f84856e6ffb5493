// Headless browsers, for the tests and the benchmark.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import puppeteer, { type Browser as Firefox } from "puppeteer-core";

/** With no name resolved, nothing but an address on this machine can be reached. */
const NO_BACKGROUND_NETWORKING = {
  "app.normandy.enabled": false,
  "app.update.enabled": false,
  "browser.region.update.enabled": false,
  "browser.safebrowsing.downloads.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "toolkit.telemetry.enabled": false,
};

function find(variable: string, names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find(existsSync);
  if (path === undefined) {
    throw new Error(`Install ${names[0]}, or give its path in ${variable}.`);
  }
  return path;
}

export function launch(...flags: string[]): Promise<Browser> {
  const executablePath = find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...flags] });
}

/** Playwright drives only its own build of Firefox. */
export function launchFirefox(): Promise<Firefox> {
  const executablePath = find("FIREFOX", ["firefox-esr", "firefox"]);
  const extraPrefsFirefox = NO_BACKGROUND_NETWORKING;
  return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
}
