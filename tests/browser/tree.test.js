import assert from "node:assert/strict";
import { it } from "node:test";
import { ANNOTATED, WHOLE_GAME } from "./games.js";
import { eventually, openTab } from "./harness.js";

export function treeTests() {
  it("adds variations, and follows a move that the game has", async (test) => {
    const tab = await openTab(test);
    await tab.load("1. a7 b6 2. d7 d6 3. g7xb6 g1");
    for (const entry of ["71", "74"]) await tab.click("#back").then(() => tab.enter(entry));
    const tree = "1:1 2:2 1:4 2:4 1:7*2:2 7:7 (7:1) (7:4)";
    await tab.hasTree(tree);
    await tab.click("#first");
    await tab.typeAtBoard("11221424172277");
    await tab.shows("#moves [aria-current]", "7:7");
    await tab.hasTree(tree);
  });

  it("promotes and deletes variations, and brings back what was deleted", async (test) => {
    const tab = await openTab(test);
    await tab.load("1. a7 d7 (1... g1 2. a1) 2. g7 1-0");
    await tab.click("#moves .variation button");
    await tab.click("#promote");
    await tab.hasTree("1:1 7:7 (1:4 1:7) 7:1");
    assert.match(await tab.saved(), /\(1\.\.\. 1:4 2\. 1:7 \{\[%result 1-0\]\}\) 2\. 7:1 \*/);
    await tab.click("#delete");
    await tab.hasTree("1:1 1:4 1:7");
    assert.match(await tab.saved(), /1:7 1-0/);
    await tab.click("#notice button");
    await tab.hasTree("1:1 7:7 (1:4 1:7) 7:1");
    await tab.page.fill("#comment", "my idea");
    await tab.reload();
    assert.match(await tab.saved(), /7:7 \{my idea\}/);
  });

  it("lets the engine play on in a copy of a loaded game, beside its main line", async (test) => {
    const tab = await openTab(test);
    await tab.load(ANNOTATED);
    const [before, [original]] = [await tab.moves(), await tab.games()];
    await tab.change({ people: "white" });
    await tab.shows("#headline", "White wins");
    await tab.click("#back");
    await tab.enter("11");
    await eventually(async () => assert.match(await tab.tree(), /\(1:1 \S+\)$/));
    await tab.click("#moves li > button >> nth=-1");
    await tab.click("#pause");
    await eventually(async () => assert.match(await tab.tree(), /\(2:6 \S+\)$/));
    assert.deepEqual(await tab.moves(), before);
    assert.deepEqual(await tab.games(), [original, original]);
  });

  it("takes nothing back while an earlier move is shown", async (test) => {
    const tab = await openTab(test);
    await tab.load(WHOLE_GAME);
    await tab.click("#moves button >> nth=9");
    await tab.page.click("#undo", { force: true });
    await tab.enter("$quit");
    await tab.shows("#notice", /only be ended after the last move/);
    await tab.hasMoves(WHOLE_GAME);
    assert.match(await tab.saved(), /\[Result "1-0"\]/);
  });
}
