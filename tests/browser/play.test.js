import assert from "node:assert/strict";
import { it } from "node:test";
import { MILL_AHEAD } from "./games.js";
import { eventually, openTab } from "./harness.js";

export function playTests() {
  it("plays against the engine with either colour, and undoes to the own turn", async (test) => {
    const tab = await openTab(test, { people: "white" });
    await tab.enter("11");
    await tab.hasMoveCount(2);
    await tab.page.click("#undo");
    await tab.hasMoves("");
    await tab.newGame({ people: "black", skill: 3 });
    await tab.shows("#white-player-name", "muehle, skill 3");
    await tab.hasMoveCount(1);
    await tab.shows("#status", /Black to move\s*Place a stone/);
  });

  it("lets the engine play itself to the end", async (test) => {
    const tab = await openTab(test);
    await tab.load(`[FEN "b../.../w../.w..../w../..b/w.b b 0 0 16"]\n\n*`);
    await tab.change({ people: "none" });
    await tab.shows("#headline", /wins|Draw/);
  });

  it("pauses an engine game", async (test) => {
    const tab = await openTab(test, { people: "none" });
    await tab.click("#pause");
    await tab.shows("#pause", "Play on");
    await tab.shows("#detail", /The engine waits/);
  });

  it("plays twelve men's morris on a board with diagonals", async (test) => {
    const tab = await openTab(test);
    const diagonals = () => tab.page.isVisible("#diagonals");
    assert.equal(await diagonals(), false);
    await tab.newGame({ rules: "twelve" });
    await tab.shows("#white-hand", "12");
    assert.equal(await diagonals(), true);
    await tab.enter("11", "14", "22", "24", "33");
    await tab.hasPoints("[data-takeable]", "1:4 2:4");
    await tab.enter("14");
    await tab.change({ people: "white" });
    await tab.hasMoveCount(6);
  });

  it("explains a mill that takes nothing, and flying", async (test) => {
    const tab = await openTab(test);
    await tab.enter("11", "22", "77", "24", "14", "2677", "17");
    await tab.shows(
      "#detail",
      /^White’s mill takes nothing: every opposing stone stands in a mill/,
    );
    await tab.setUp(MILL_AHEAD.replace("bbb", "b.b").replace(" w ", " b "));
    await tab.shows("#detail", /three stones left, fly/);
  });

  it("gives a hint without playing it", async (test) => {
    const tab = await openTab(test);
    await tab.setUp(MILL_AHEAD.replace("bbb", "b.b"));
    await tab.page.click("#hint");
    await tab.shows("#notice", /Hint: 4:2-4:3\*/);
    await tab.hasPoints("[data-hint=to]", "4:3");
    await tab.choose("#notation", "wmd");
    await tab.shows("#notice", /Hint: b4-c4x/);
    await tab.hasMoves("");
    const capture = await tab.points("[data-hint=capture]");
    await tab.enter("4243");
    await tab.hasPoints("[data-hint=capture]", capture);
    await tab.shows("#notice", /Hint: b4-c4x/);
  });

  it("steps through the moves, and keeps the old line when play branches", async (test) => {
    const tab = await openTab(test);
    await tab.enter("11", "14", "17");
    await tab.page.click("#moves .black");
    await tab.hasPoints("[data-stone]", "1:1 1:4");
    await tab.page.keyboard.press("ArrowLeft");
    await tab.hasPoints("[data-stone]", "1:1");
    await tab.page.click("#first");
    await tab.hasPoints("[data-stone]", "");
    await tab.page.click("#forward");
    await tab.enter("77");
    await tab.hasTree("1:1 1:4 (7:7) 1:7");
  });

  it("changes the rules only where the game is legal under them", async (test) => {
    const tab = await openTab(test);
    await tab.newGame({ rules: "standard" });
    await tab.shows("#draw-count", "0 / 100");
    await tab.setUp("ww./bbb/.../....../..w/.../... w 6 6");
    await tab.enter("17*22");
    await tab.change({ rules: "house" });
    await tab.shows("#new-fault", /Ply 1 .* 2:2 stands in a mill/);
    await tab.click("#new-cancel");
    await tab.shows("#rules-name", "Standard rules");
    await tab.choose("#notation", "wmd");
    await tab.hasMoves("g7xb6");
    await tab.shows("#labels", "7a6b5c4d3e2f1g");
  });

  it("sets up a position by clicks, and says why one is refused", async (test) => {
    const tab = await openTab(test);
    await tab.page.click("#set-up");
    await tab.point("1:1").click();
    await tab.page.fill("#setup-white-hand", "9");
    await tab.page.fill("#setup-black-hand", "9");
    await tab.shows("#setup-fault", /White has more than 9 stones/);
    await tab.page.click("#setup .primary");
    await tab.shows("#notice", /White has more than 9 stones/);
    await tab.page.fill("#setup-white-hand", "8");
    await tab.page.selectOption("#setup-side", "black");
    await tab.click("#setup-start");
    await tab.confirm();
    await tab.shows("#headline", "Black to move");
    await tab.hasPoints("[data-stone=white]", "1:1");
  });

  it("scores every move and draws the game's graph", async (test) => {
    const tab = await openTab(test);
    await tab.enter("11", "14");
    await tab.page.check("#analysis-switch");
    await eventually(async () => {
      assert.equal(await tab.page.locator("#rated-moves .score").count(), 22);
      assert.equal(await tab.page.$eval("#graph polygon", (area) => area.points.length), 3 + 2);
    });
    await tab.shows("#moves .black small", /\d|½/);
    await tab.page.click("#graph", { position: { x: 3, y: 30 } });
    await tab.hasPoints("[data-stone]", "");
    await tab.setUp(MILL_AHEAD.replace("bbb", "b.b"));
    await tab.shows("#rated-moves li", /^4:2-4:3\*\S+ Win in 1$/);
    await tab.page.click("#rated-moves button");
    await tab.shows("#headline", "White wins");
  });
}
