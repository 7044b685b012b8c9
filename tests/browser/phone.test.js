import assert from "node:assert/strict";
import { it } from "node:test";
import { BLUNDER } from "./games.js";
import { LANDSCAPE, PHONE, openTab } from "./harness.js";

/** In the page: those that are cut off, covered or not there. */
function outOfView(selectors) {
  return selectors.filter((selector) => {
    const element = document.querySelector(selector);
    const { left, top, right, bottom, width } = element.getBoundingClientRect();
    const spots = [top + 2, bottom - 2].map((y) =>
      document.elementFromPoint((left + right) / 2, y),
    );
    const isOnTop = spots.every((spot) => element.contains(spot));
    return !(width > 0 && left >= 0 && right <= innerWidth && isOnTop);
  });
}

const ALWAYS = ["#board", "#report", "#back", "#forward", "#undo", "#new-game", "#share"];

export function phoneTests() {
  for (const [name, phone] of Object.entries({ upright: PHONE, sideways: LANDSCAPE })) {
    for (const locale of ["en", "de"]) {
      it(`shows what belongs together on a phone held ${name} (${locale})`, async (test) => {
        const tab = await openTab(test, { ...phone, locale });
        const inView = async (...selectors) =>
          assert.deepEqual(await tab.page.evaluate(outOfView, [...ALWAYS, ...selectors]), []);
        await inView("#resign");
        const cut = (name) =>
          name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 2;
        assert.equal(await tab.page.$eval("#black-player-name", cut), false);
        await tab.enter("11", "11");
        await inView("#notice p");

        await tab.load(BLUNDER);
        await tab.click("[data-tab=review]");
        await tab.click("#back");
        await tab.page.waitForSelector("#move-verdict .advice");
        await tab.page.waitForSelector("#rated-moves button");
        await inView("#graph", "#move-verdict", "#rated-moves button");
        await tab.click("#last");
        assert.equal(await tab.page.isVisible("#rated"), false);
        await inView("#graph", "#move-verdict");
        await tab.click("#learn-black");
        await inView("#lesson-next");
        await tab.click("[data-tab=moves]");
        await tab.click("#lesson-stop");
        await inView("#moves [aria-current]");

        await tab.click("#set-up");
        await inView("#setup-start");
        await tab.click("#new-game");
        assert.deepEqual(await tab.page.evaluate(outOfView, ["#new-start"]), []);
      });
    }
  }
}
