/** Playwright needs a Firefox of its own making, so Puppeteer drives the system's. */

import assert from "node:assert/strict";
import { it } from "node:test";
import { launch } from "puppeteer-core";
import { WHOLE_GAME } from "./games.js";
import { DESKTOP, PATIENCE, eventually, findProgram, shared } from "./harness.js";

export function firefoxTests() {
  it("plays a whole game, saves it, and gets the engine's answers", async (test) => {
    const browser = await launch({
      browser: "firefox",
      executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
      // The hosts have numeric addresses, and nothing else is to be reached.
      extraPrefsFirefox: { "network.dns.disabled": true, "intl.accept_languages": "en" },
      defaultViewport: DESKTOP.viewport,
      timeout: PATIENCE,
    });
    test.after(() => browser.close());
    const [page] = await browser.pages();
    const shows = (selector, expected) =>
      eventually(async () => {
        assert.match(await page.$eval(selector, (at) => at.value || at.textContent), expected);
      });
    await page.goto(shared.server.url.href, { timeout: PATIENCE });
    await shows("#headline", /White to move/);
    await page.click("[data-point='2:4']");
    await shows("#moves .black", /\d:\d/);

    await page.click("#new-game");
    await page.waitForSelector("#new-dialog[open]");
    await page.select("#people", "both");
    await page.click("#new-start");
    await page.waitForSelector("#new-dialog", { hidden: true });
    await page.type("#entry", `${WHOLE_GAME.replace(/[^\d ]/g, "").replaceAll(" ", "\n")}\n`);
    await shows("#status", /White wins\s*Black has only two stones left/);
    await page.click("#back");
    await page.click("#analysis-switch");
    await shows("#rated-moves li", /Win in 1$/);
    await page.click("#save");
    await shows("#save-text", /4:6-6:6\*4:5\s1-0/);
  });
}
