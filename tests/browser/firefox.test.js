import assert from "node:assert/strict";
import { it } from "node:test";
import { firefox } from "playwright-core";
import { WHOLE_GAME } from "./games.js";
import { DESKTOP, PATIENCE, Tab, findProgram, shared } from "./harness.js";

/** The hosts have numeric addresses, so Firefox need look up no name, nor call home. */
const OFFLINE = { "network.dns.disabled": true, "app.normandy.enabled": false };

export function firefoxTests() {
  it("plays a whole game, saves it, and gets the engine's answers", async (test) => {
    const executablePath = findProgram("FIREFOX", "firefox-esr", "firefox");
    const browser = await firefox.launch({
      channel: "moz-firefox",
      executablePath,
      firefoxUserPrefs: OFFLINE,
      timeout: PATIENCE,
    });
    test.after(() => browser.close());
    const context = await browser.newContext(DESKTOP);
    context.setDefaultTimeout(PATIENCE);
    const tab = await Tab.open(context, shared.server.url.href);
    await tab.click("[data-point='2:4']");
    await tab.hasMoveCount(2);
    await tab.choose("#people", "both");
    await tab.click("#new-game");
    await tab.enter(...WHOLE_GAME.split(" "));
    await tab.hasMoves(WHOLE_GAME);
    assert.match(await tab.saved(), /\[Result "1-0"\]/);
    await tab.click("#back");
    await tab.page.check("#analysis-switch");
    await tab.shows("#rated-moves li", /Win in 1$/);
  });
}
