import assert from "node:assert/strict";
import { it } from "node:test";
import { ANNOTATED, MILL_AHEAD } from "./games.js";
import { openTab } from "./harness.js";

export function setupTests() {
  it("analyses the set-up, and plays a scored move there", async (test) => {
    const tab = await openTab(test);
    await tab.enter("11");
    await tab.page.check("#analysis-switch");
    await tab.click("#set-up");
    assert.equal(await tab.page.isVisible("#graph"), false);
    await tab.page.fill("#setup-text", MILL_AHEAD.replace("bbb", "b.b"));
    await tab.shows("#rated-moves li", /^4:2-4:3\*\S+ Win in 1$/);
    await tab.click("#rated-moves button");
    await tab.shows("#headline", "White wins");
    await tab.hasMoveCount(1);
    await tab.openEarlier(1);
    await tab.hasTree("1:1");
  });

  it("follows pasted text at once, and keeps the draft over a reload", async (test) => {
    const tab = await openTab(test);
    await tab.click("#set-up");
    assert.equal(await tab.page.inputValue("#setup-white-hand"), "0");
    await tab.page.fill(
      "#setup-text",
      "********/O*******/@******* w p p 1 8 1 8 0 0 0 0 0 0 0 0 2",
    );
    await tab.hasPoints("[data-stone]", "1:4 2:4");
    await tab.page.fill("#setup-text", MILL_AHEAD);
    await tab.choose("#setup-side", "black");
    await tab.page.locator("#setup-text").blur();
    await tab.page.keyboard.press("ArrowLeft");
    await tab.reload();
    await tab.hasPoints("[data-stone=black]", "1:1 1:4 1:7 6:6");
    assert.equal(await tab.page.inputValue("#setup-text"), `${MILL_AHEAD.replace(" w ", " b ")} 0`);
  });

  it("takes a stone that is put on the board from a full hand", async (test) => {
    const tab = await openTab(test);
    await tab.enter("11", "14");
    await tab.click("#set-up");
    await tab.point("7:7").click();
    await tab.shows("#white-hand", "7");
  });

  it("has its own rules and link, and leaves the game alone", async (test) => {
    const tab = await openTab(test);
    await tab.load(ANNOTATED);
    const before = await tab.saved();
    await tab.click("#set-up");
    await tab.page.fill("#setup-text", `${MILL_AHEAD} rules=lasker`);
    await tab.shows("#rules-name", "Lasker Morris");
    await tab.chooseRules("#setup-rules", "twelve");
    assert.equal(await tab.page.isVisible("#diagonals"), true);
    const other = await tab.another(await tab.saved("position"));
    await other.hasPoints("[data-stone=black]", "1:1 1:4 1:7 6:6");
    await other.shows("#rules-name", "Twelve men");
    await tab.click("#setup-cancel");
    assert.equal(await tab.saved(), before);
  });

  it("starts no game that is over, and undoes Clear", async (test) => {
    const tab = await openTab(test, { locale: "de" });
    await tab.enter("11", "14");
    await tab.click("#set-up");
    await tab.click("#setup-clear");
    await tab.click("#setup-start");
    await tab.shows("#notice", /schon zu Ende/);
    assert.equal(await tab.page.isVisible("#new-dialog"), false);
    await tab.click("#undo");
    await tab.hasPoints("[data-stone]", "1:1 1:4");
    await tab.chooseRules("#setup-rules", "twelve");
    await tab.page.fill("#setup-white-hand", "12");
    await tab.shows("#setup-fault", /Weiß hat mehr als 12 Steine/);
  });
}
