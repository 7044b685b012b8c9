/** Rules, players and results belong to a game, and no deletion is final. */

import assert from "node:assert/strict";
import { it } from "node:test";
import { ANNOTATED, MILL_AHEAD, PLACED, WHOLE_GAME } from "./games.js";
import { eventually, openTab } from "./harness.js";

/** One more ply without a mill draws it under house rules. */
const NEARLY_DRAWN = `[Rules "house"] [FEN "${MILL_AHEAD} 19"]`;

const hasResult = (tab, result) =>
  eventually(async () => {
    assert.equal((await tab.page.locator("#moves li > .result").allTextContents()).join(), result);
    assert.ok((await tab.saved()).includes(`[Result "${result.replaceAll("½", "1/2") || "*"}"]`));
  });

export function modelTests() {
  it("leaves a finished game its rules, players and result", async (test) => {
    const tab = await openTab(test);
    await tab.load(`${NEARLY_DRAWN} 4:2-4:1`);
    const [before] = await tab.games();
    assert.match(before, /1 ply · ½-½ · House rules$/);
    await tab.newGame({ rules: "standard", people: "black" });
    await tab.hasMoveCount(1);
    assert.equal((await tab.games())[1], before);
  });

  it("changes rules and players in a copy, whose result is worked out anew", async (test) => {
    const tab = await openTab(test);
    await tab.load(`${NEARLY_DRAWN} 4:2-4:1 1/2-1/2`);
    await tab.click("#first");
    await tab.change({ rules: "house,draw=40" });
    await hasResult(tab, "");
    const [copy, original] = await tab.games();
    assert.match(copy, /1 ply · House rules \(Plies until a draw: 40\)$/);
    assert.match(original, /½-½ · House rules$/);
  });

  it("records the names of people who take over from the engine", async (test) => {
    const tab = await openTab(test, { people: "white" });
    await tab.enter("d6");
    await tab.hasMoveCount(2);
    await tab.click("#undo");
    await tab.change({ people: "both", white: "Anna", black: "Ben" });
    assert.match(await tab.saved(), /\[White "Anna"\]\n\[Black "Ben"\]/);
    const count = (await tab.games()).length;
    await tab.enter("d6");
    await tab.change({ black: "Bea" });
    await tab.shows("#black-player-name", "Bea");
    assert.equal((await tab.games()).length, count + 1);
  });

  it("keeps each game's skill, and lets only the person resign", async (test) => {
    const tab = await openTab(test);
    await tab.newGame({ people: "white", skill: 2 });
    await tab.enter("d6");
    await tab.hasMoveCount(2);
    await tab.click("#delete");
    await tab.newGame({ skill: 18 });
    await tab.openEarlier(0);
    await tab.shows("#detail", /The engine waits/);
    await tab.shows("#black-player-name", "muehle, skill 2");
    await tab.click("#resign");
    await tab.shows("#status", /Black wins\s*White resigned/);
    await tab.click("#undo");
    await tab.click("#pause");
    await tab.hasMoveCount(2);
    assert.match(await tab.saved(), /\[Black "muehle, skill 2"\]/);
  });

  it("brings back a run of Undos at once, with the result", async (test) => {
    const tab = await openTab(test);
    await tab.load(`${PLACED} 1-0`);
    const [before] = await tab.games();
    for (let count = 0; count < 3; count++) await tab.click("#undo");
    await tab.hasMoveCount(15);
    await tab.click("#notice button");
    await tab.hasMoveCount(18);
    await tab.shows("#headline", "White wins");
    assert.deepEqual(await tab.games(), [before]);
  });

  it("undoes any number of deletions, also later, and keeps what was played since", async (test) => {
    const tab = await openTab(test);
    await tab.load(ANNOTATED);
    const before = await tab.saved();
    for (const move of [
      "#moves .variation button",
      "#moves li > button >> nth=3",
      "#moves button",
    ]) {
      await tab.click(move);
      await tab.click("#delete");
    }
    await tab.hasTree("");
    await tab.enter("d6", "g1");
    await tab.newGame();
    await tab.reload();
    await tab.openEarlier(0);
    for (let count = 0; count < 3; count++) await tab.click("#restore");
    await tab.click("#moves button:text-is('7:7')");
    await tab.click("#delete");
    assert.equal(await tab.saved(), before);
  });

  it("saves and links the result of each line", async (test) => {
    const tab = await openTab(test);
    await tab.load(`[Termination "time forfeit"] 1. a7 d7 (1... g1) 2. g7 1-0`);
    await tab.click("#moves .variation button");
    await tab.click("#resign");
    await tab.click("#promote");
    await hasResult(tab, "0-1");
    const linked = await tab.another(await tab.saved("link"));
    await tab.load(await tab.saved());
    for (const each of [tab, linked]) {
      await each.shows("#detail", "White resigned.");
      assert.equal(await each.page.locator("#moves .comment").count(), 0);
      await each.click("#moves .variation button");
      await each.click("#promote");
      assert.match(await each.saved(), /\[Result "1-0"\][^]*\[Termination "time forfeit"\]/);
    }
  });

  it("keeps a resignation when its last move is played again", async (test) => {
    const tab = await openTab(test);
    await tab.enter("11", "14", "17", "$quit");
    await tab.click("#back");
    await tab.enter("17");
    await tab.shows("#status", /White wins\s*Black resigned/);
    await hasResult(tab, "1-0");
  });

  it("gives the game the result of the line that is the main one", async (test) => {
    const tab = await openTab(test);
    const [last, end] = [WHOLE_GAME.split(" ").slice(0, -3), WHOLE_GAME.split(" ").slice(-3)];
    await tab.load(`${last.join(" ")} 6:6-6:4*7:1 (${end.join(" ")}) *`);
    await hasResult(tab, "");
    await tab.click("#moves .variation button");
    await tab.click("#promote");
    await hasResult(tab, "1-0");
    await tab.click("#delete");
    await hasResult(tab, "");
    await tab.click("#restore");
    await hasResult(tab, "1-0");
  });

  it("has the result of a game that is played on against the engine after a step back", async (test) => {
    const tab = await openTab(test);
    await tab.load(`${NEARLY_DRAWN.replace("19", "18")} 4:2-4:1 0-1`);
    await tab.change({ people: "white" });
    await tab.click("#pause");
    await tab.shows("#headline", "Draw");
    await hasResult(tab, "0-1");
    await tab.click("#promote");
    await hasResult(tab, "½-½");
  });

  it("makes a line that is played to its end the game, if that had no result", async (test) => {
    const tab = await openTab(test);
    await tab.setUp(MILL_AHEAD, { people: "white" });
    await tab.enter("4241");
    await tab.hasMoveCount(2);
    await tab.click("#first");
    await tab.enter("4262");
    await eventually(async () => assert.match(await tab.tree(), /\(4:2-6:2 \S+\)/));
    await tab.click("#resign");
    await hasResult(tab, "0-1");
    assert.match(await tab.tree(), /^4:2-6:2 \(4:2-4:1 \S+\) \S+$/);
  });
}
