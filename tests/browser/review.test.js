import assert from "node:assert/strict";
import { it } from "node:test";
import { BLUNDER, LOST_GAME, SPOILT_WIN } from "./games.js";
import { eventually, openTab } from "./harness.js";

async function reviewed(test, game) {
  const tab = await openTab(test);
  await tab.load(game);
  await tab.page.check("#analysis-switch");
  await tab.shows("#review-white", /mistake/i);
  return tab;
}

export function reviewTests() {
  it("marks the move that lost, and plays the better one on a click", async (test) => {
    const tab = await reviewed(test, BLUNDER);
    await tab.shows("#moves .advice", /^2:4-6:6 gives away the draw\. Better is \S+-1:7\.$/);
    await tab.shows("#moves [data-mistake] b", "??");
    await tab.shows("#review-black", /^Mistakes: 1 proven/);
    await tab.shows("#review-white", "no mistake found");
    assert.equal(await tab.page.locator("#graph .mark").count(), 1);
    await tab.click("#moves .advice button");
    assert.match(await tab.tree(), /^2:4-6:6 \(\S+-1:7\) 5:5-1:7\*6:6$/);
    await tab.shows("#moves [data-mistake] b", "??");
  });

  it("teaches without changing the game or giving the answer away", async (test) => {
    const tab = await reviewed(test, BLUNDER);
    const before = await tab.saved();
    await tab.click("#learn-black");
    await tab.shows("#detail", /Find a move that holds/);
    assert.equal(await tab.page.locator(".advice:visible, #rated-moves:visible").count(), 0);
    await tab.point("4:7").click();
    await tab.point("1:7").click();
    await tab.shows("#notice", /4:7-1:7 does not hold/);
    await tab.click("#lesson-solution");
    await tab.shows("#detail", /^The solution: \S+-1:7\.$/);
    const [better] = /\S+-1:7/.exec(await tab.page.textContent("#detail"));
    await tab.click("#lesson-next");
    await tab.shows("#notice", "That was the last mistake.");
    await tab.shows("#headline", "White wins");

    await tab.click("#learn-black");
    await tab.typeAtBoard(better);
    await tab.shows("#detail", /^Right/);
    await tab.click("#lesson-stop");
    await tab.shows("#review-black", /^Mistakes: 1 proven/);
    await tab.shows("#headline", "White wins");
    assert.equal(await tab.saved(), before);
  });

  it("finds the loser's mistake, and the same marks each time", async (test) => {
    const tab = await reviewed(test, LOST_GAME);
    const marks = () => tab.page.locator("#moves .advice").allTextContents();
    await tab.shows("#review-white", /^Mistakes/);
    const first = await marks();
    await tab.reload();
    await tab.shows("#review-white", /^Mistakes/);
    assert.deepEqual(await marks(), first);
  });

  it("calls no position won whose win allows a third repetition", async (test) => {
    const tab = await reviewed(test, SPOILT_WIN);
    await eventually(async () => {
      const scores = await tab.page.locator("#moves small").allTextContents();
      assert.match(scores.join(""), /^( 1-0){4} ½ ½$/);
    });
    await tab.shows("#moves .advice", /^6:4-6:2 gives away the win/);
  });
}
