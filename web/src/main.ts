// Starts the page, or shows one person's draw, as the address says.

import { ENVELOPE, showEnvelope } from "./deal/envelope";
import { Runner } from "./engine/runner";
import { Page } from "./page";
import { readLink } from "./saved/link";
import { byId } from "./ui/dom";
import { faultView } from "./ui/messages";
import { markWideTables } from "./ui/scroll";

async function start(): Promise<Page | undefined> {
  const checker = new Runner("opening");
  const outcome = await checker.run("catalogue", null);
  const page = "answer" in outcome ? new Page(outcome.answer, checker) : undefined;
  byId("loading").replaceChildren(...("fault" in outcome ? [faultView(outcome.fault)] : []));
  return page;
}

let page: Promise<Page | undefined> | undefined;

/** One person's draw needs no engine, and leaves nothing in the browser. */
async function route(): Promise<void> {
  const link = location.hash.length > 1 ? readLink(location.hash.slice(1)) : undefined;
  const isEnvelope = new URLSearchParams(location.hash).get("tab") === ENVELOPE;
  document.body.classList.toggle("for-one", isEnvelope);
  if (link && isEnvelope) {
    showEnvelope(link);
  } else {
    page ??= start();
    (await page)?.follow(link);
  }
}

markWideTables(document.body);
addEventListener("hashchange", route);
route();
