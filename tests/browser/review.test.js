import assert from "node:assert/strict";
import { it } from "node:test";
import { SPOILT_WIN } from "./games.js";
import { eventually, openTab } from "./harness.js";

/** Black must block at 1:7 or lose at once, and does not. The embedded values prove it all. */
const BLUNDER = `[FEN "ww./.b./.../b....b/..w/.../... b 0 0 0"]\n\n2:4-6:6 5:5-1:7*6:6`;

/** In the page: gives each search the time that a proof may take on a loaded machine. */
function allowMoreTime() {
  const { stringify } = JSON;
  JSON.stringify = (value) => stringify(value?.millis ? { ...value, millis: 2000 } : value);
}

const PATIENT = { prepare: (context) => context.addInitScript(allowMoreTime) };

export function reviewTests() {
  it("marks the move that lost, and asks for one that holds", async (test) => {
    const tab = await openTab(test, PATIENT);
    await tab.load(BLUNDER);
    await tab.page.check("#analysis-switch");
    await tab.shows("#moves .advice", /^2:4-6:6 gives away the draw\. Better is \S+-1:7\.$/);
    await tab.shows("#moves [data-mistake] b", "??");
    await tab.shows("#review-black", /^Mistakes: 1 proven/);
    await tab.shows("#review-white", "no mistake found");
    assert.equal(await tab.page.locator("#graph .mark").count(), 1);

    await tab.click("#learn-black");
    await tab.shows("#detail", /Find a move that holds/);
    assert.equal(await tab.page.locator(".advice, #rated-moves:visible").count(), 0);
    await tab.enter("4717");
    await tab.shows("#notice", /4:7-1:7 does not hold/);
    await tab.click("#lesson-solution");
    await tab.shows("#detail", /^Right: \S+-1:7 holds/);
    const better = await tab.page.$eval("#moves [aria-current]", (move) => move.firstChild.data);
    await tab.click("#lesson-next");
    await tab.shows("#notice", "That was the last mistake.");

    await tab.click("#moves li > button");
    await tab.click("#learn-black");
    await tab.enter(better);
    await tab.shows("#detail", /^Right/);
    await tab.hasTree(`2:4-6:6 (${better}) 5:5-1:7*6:6`);
  });

  it("calls no position won whose win allows a third repetition", async (test) => {
    const tab = await openTab(test, PATIENT);
    await tab.load(SPOILT_WIN);
    await tab.page.check("#analysis-switch");
    await eventually(async () => {
      const scores = await tab.page.locator("#moves small").allTextContents();
      assert.match(scores.join(""), /^( 1-0){4} ½ ½$/);
    });
    await tab.shows("#rated-moves li", /Draw$/);
    await tab.shows("#moves .advice", /^6:4-6:2 gives away the win/);
  });

  it("says why values become estimates under another draw count", async (test) => {
    const tab = await openTab(test, PATIENT);
    await tab.page.check("#analysis-switch");
    await tab.shows("#rated-moves li", /Draw$/);
    await tab.shows("#analysis-note", "");
    await tab.choose("#draw-plies", "40");
    await tab.shows("#analysis-note", /No tables fit this number of plies/);
  });
}
