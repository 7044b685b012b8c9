import assert from "node:assert/strict";
import { it } from "node:test";
import { MILL_AHEAD, PLACED, WHOLE_GAME } from "./games.js";
import { openTab } from "./harness.js";

export function keyboardTests() {
  it("plays a whole game typed as bare digits, faster than the server answers", async (test) => {
    const tab = await openTab(test);
    await tab.slowDown(20);
    await tab.typeAtBoard(WHOLE_GAME.replace(/\D/g, ""));
    await tab.hasMoves(WHOLE_GAME);
    await tab.shows("#status", /White wins\s*Black has only two stones left/);
  });

  it("shows keys as they are typed, and plays each step at its last digit", async (test) => {
    const tab = await openTab(test);
    await tab.setUp(MILL_AHEAD);
    await tab.typeAtBoard("424");
    await tab.shows("#typed", "424");
    await tab.hasMoves("");
    await tab.typeAtBoard("3");
    await tab.hasMoves("4:2-4:3");
    await tab.typeAtBoard("11");
    await tab.shows("#notice", /1:1 stands in a mill/);
    await tab.hasPoints("[data-takeable]", "6:6");
    await tab.typeAtBoard("6");
    await tab.shows("#typed", "6");
    await tab.typeAtBoard("6");
    await tab.hasMoves("4:2-4:3*6:6");
    await tab.shows("#typed", "");
  });

  it("takes every form of an entry", async (test) => {
    const tab = await openTab(test);
    await tab.setUp(MILL_AHEAD);
    for (const keys of ["4:2-4:3*6:6", "4 : 2 - 4:3  6.6", "B4-c4Xf2", "b4c4f2", "42-43x66"]) {
      await tab.typeAtBoard(keys);
      await tab.hasMoves("4:2-4:3*6:6");
      await tab.page.click("#undo");
      await tab.hasMoves("");
    }
    await tab.typeAtBoard("4:2*2:2");
    await tab.shows("#notice", /^4:2\*2:2 – /);
    await tab.pause();
    await tab.typeAtBoard("4422");
    await tab.shows("#notice", "4422 – 44 is not a point of the board.");
    await tab.hasMoves("");
  });

  it("edits with Backspace and clears with Escape, in the order typed", async (test) => {
    const tab = await openTab(test);
    await tab.slowDown(150);
    await tab.page.hover("#board");
    for (const key of "1 1 Enter 1 4 7 Escape 2 Backspace 4 1 Backspace 5".split(" ")) {
      await tab.page.keyboard.press(key);
    }
    await tab.hasMoves("1:1 1:4 4:1");
    await tab.shows("#typed", "5");
  });

  it("ignores keys while the mouse is off the board or a field has the focus", async (test) => {
    const tab = await openTab(test);
    await tab.page.hover("#status");
    await tab.page.keyboard.type("11$quit");
    await tab.page.focus("#entry");
    await tab.typeAtBoard("14");
    assert.equal(await tab.page.inputValue("#entry"), "14");
    await tab.page.locator("#entry").blur();
    await tab.typeAtBoard("17");
    await tab.hasMoves("1:7");
  });

  it("lets Space neither scroll nor press a button", async (test) => {
    const tab = await openTab(test, { viewport: { width: 700, height: 420 } });
    await tab.typeAtBoard("11   ");
    await tab.pause();
    await tab.hasMoves("1:1");
    await tab.page.$eval("#undo", (undo) => undo.focus({ preventScroll: true }));
    const scrolled = await tab.page.evaluate(() => scrollY);
    await tab.typeAtBoard(" 1 4 ");
    await tab.hasMoves("1:1 1:4");
    assert.equal(await tab.page.evaluate(() => scrollY), scrolled);
  });

  it("does not let an Enter after an entry press the button that was clicked last", async (test) => {
    const tab = await openTab(test);
    await tab.enter("77");
    await tab.click("#undo");
    await tab.typeAtBoard("11\n14\n7\n");
    await tab.shows("#notice", /^7 – That is not a move/);
    await tab.hasMoves("1:1 1:4");
  });

  it("drops a refused entry whole, and leaves its reason", async (test) => {
    const tab = await openTab(test);
    await tab.enter("11", "66", "14", "17");
    for (const entry of ["1722", "1:7*2:2", "g7b6", "172"]) {
      await tab.typeAtBoard(entry);
      await tab.pause();
      await tab.shows("#notice", /1:7 is occupied/);
      await tab.shows("#typed", "");
    }
    await tab.typeAtBoard("17");
    await tab.pause();
    await tab.typeAtBoard("22");
    await tab.hasMoves("1:1 6:6 1:4 1:7 2:2");
  });

  it("lets no capture of a mistyped move spoil the next entry", async (test) => {
    const tab = await openTab(test);
    await tab.load(PLACED);
    for (const keys of ["414366424366", "414366 ~424366", "4143~66~424366", "414367~424366"]) {
      for (const burst of keys.split("~")) await tab.typeAtBoard(burst).then(() => tab.pause());
      await tab.shows("#moves [aria-current]", "4:2-4:3*6:6");
      await tab.click("#undo");
    }
  });

  it("drops a capture that follows a move with no mill", async (test) => {
    const tab = await openTab(test, { realPauses: true });
    await tab.load(PLACED);
    await tab.page.hover("#board");
    // In one go, as a slow machine might put a pause between two keys.
    await tab.page.evaluate(() => {
      for (const key of "426266") dispatchEvent(new KeyboardEvent("keydown", { key }));
    });
    await tab.shows("#notice", "66 – The move closes no mill, so it takes no stone.");
    await tab.shows("#typed", "");
    await tab.typeAtBoard("4535");
    await tab.shows("#moves [aria-current]", "4:5-3:5");
  });

  it("refuses an unknown $ word, and takes a known one after a stray digit", async (test) => {
    const tab = await openTab(test);
    await tab.load(PLACED);
    await tab.typeAtBoard("$draw");
    await tab.pause();
    await tab.shows("#notice", /^\$draw – There are only/);
    await tab.shows("#typed", "");
    await tab.typeAtBoard("4$quit");
    await tab.shows("#detail", "White resigned.");
  });

  it("lets no Enter, Space or held key press the button that was clicked last", async (test) => {
    const tab = await openTab(test);
    await tab.typeAtBoard("11\n\n");
    await tab.page.focus("#new-game");
    await tab.typeAtBoard("14\n\n");
    await tab.page.hover("#status");
    await tab.page.keyboard.type("\n ");
    await tab.page.hover("#board");
    await tab.page.keyboard.down("7");
    await tab.page.keyboard.down("7");
    await tab.page.keyboard.up("7");
    await tab.settle();
    await tab.hasMoves("1:1 1:4");
  });

  it("steps with the arrow keys after loading, and after a step button", async (test) => {
    const tab = await openTab(test);
    await tab.load("1. a7 d7 (1... g1) 2. g7");
    const steps = [
      ["ArrowLeft", "1:4"],
      ["ArrowDown", "7:7"],
      ["#back", "1:1"],
      ["ArrowRight", "1:4"],
      ["End", "1:7"],
    ];
    for (const [step, move] of steps) {
      await (step.startsWith("#") ? tab.click(step) : tab.page.keyboard.press(step));
      await tab.shows("#moves [aria-current]", move);
    }
  });

  it("plays the field's entries whole or not at all", async (test) => {
    const tab = await openTab(test);
    await tab.setUp(MILL_AHEAD);
    await tab.enter("424311");
    await tab.shows("#notice", /protected/);
    await tab.hasMoves("");
    await tab.enter("4:2-4:3 6:6");
    await tab.hasMoves("4:2-4:3*6:6");
  });

  it("ends the game on $quit and $remis, and takes both back", async (test) => {
    const tab = await openTab(test);
    await tab.typeAtBoard("$rmeis11$quit");
    await tab.shows("#status", /White wins\s*Black resigned/);
    await tab.enter("$remis");
    await tab.shows("#notice", /The game is over/);
    await tab.page.click("#undo");
    await tab.typeAtBoard("$REMIS");
    await tab.shows("#status", /Draw\s*The draw was agreed/);
    await tab.hasMoves("1:1");
  });

  it("keeps what is typed during the engine's turn for the person's own", async (test) => {
    const tab = await openTab(test, { people: "white" });
    await tab.typeAtBoard("11$quit");
    await tab.shows("#status", /Black wins\s*White resigned/);
    await tab.hasMoveCount(2);
  });

  it("tabs through the controls in order, also with the mouse over the board", async (test) => {
    const tab = await openTab(test);
    await tab.reload();
    await tab.page.hover("#board");
    const order = `1:1 first back forward last undo hint entry entry-submit agree-draw resign promote
      delete restore comment new-game share analysis-switch games load save set-up change-game
      rules-name notation`;
    for (const expected of order.split(/\s+/)) {
      await tab.page.keyboard.press("Tab");
      assert.equal(await tab.focused(), expected);
    }
  });

  it("can be played with the arrow keys and Enter", async (test) => {
    const tab = await openTab(test);
    await tab.reload();
    for (const key of "Tab Enter ArrowRight ArrowDown Space ArrowLeft Enter".split(" ")) {
      await tab.page.keyboard.press(key);
    }
    await tab.hasMoves("1:1 2:4 2:2");
  });

  it("lets a stray key expire, and no slip play a move", async (test) => {
    const tab = await openTab(test);
    const cases = [
      [["111", "77", "47"], "1:1 7:7 4:7"],
      [["undo", "11"], "1:1"],
      [["bad", "11"], "1:1"],
      [["1166"], "1:1"],
      [["1166\n"], "1:1"],
    ];
    for (const [bursts, moves] of cases) {
      await tab.newGame();
      for (const keys of bursts) await tab.typeAtBoard(keys).then(() => tab.pause());
      await tab.hasMoves(moves);
      await tab.shows("#typed", "");
    }
    await tab.shows("#notice", "66 – The move closes no mill, so it takes no stone.");
    await tab.typeAtBoard("7");
    await tab.pause(1500);
    await tab.typeAtBoard("14");
    await tab.hasMoves("1:1 1:4");
  });

  it("does not play a slip as the next move against the engine", async (test) => {
    const tab = await openTab(test, { people: "white" });
    await tab.page.hover("#board");
    await tab.page.evaluate(() => {
      for (const key of "1166") dispatchEvent(new KeyboardEvent("keydown", { key }));
    });
    await tab.hasMoveCount(2);
    await tab.pause();
    await tab.shows("#typed", "");
    await tab.hasMoveCount(2);
  });

  it("gives the keys back to the board after an entry in the field", async (test) => {
    const tab = await openTab(test);
    await tab.page.click("#entry");
    await tab.page.keyboard.type("11\n");
    await tab.typeAtBoard("14");
    await tab.hasMoves("1:1 1:4");
  });
}
