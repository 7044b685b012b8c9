import assert from "node:assert/strict";
import { it } from "node:test";
import { MILL_AHEAD, WHOLE_GAME } from "./games.js";
import { PHONE, openTab } from "./harness.js";

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export function pointerTests() {
  it("plays a whole game by clicks", async (test) => {
    const tab = await openTab(test);
    for (const point of WHOLE_GAME.match(/\d:\d/g)) {
      const { x, y } = await middleOf(tab.point(point));
      await tab.page.mouse.click(x, y);
    }
    await tab.hasMoves(WHOLE_GAME);
    await tab.shows("#headline", "White wins");
  });

  it("marks targets, takeable stones and the last move", async (test) => {
    const tab = await openTab(test);
    await tab.setUp(MILL_AHEAD);
    await tab.point("4:2").click();
    await tab.hasPoints("[data-target]", "2:2 4:1 4:3 6:2");
    await tab.point("7:7").click();
    await tab.shows("#notice", /7:7 is not next to 4:2/);
    await tab.point("4:3").click();
    await tab.hasPoints("[data-takeable]", "6:6");
    await tab.hasPoints("[data-last]", "4:2 4:3");
  });

  it("drags from the hand and along the board", async (test) => {
    const tab = await openTab(test);
    await tab.page.locator("#white-hand").dragTo(tab.point("2:4"));
    await tab.hasMoves("2:4");
    await tab.shows("#white-hand", "8");
    await tab.setUp(MILL_AHEAD);
    await tab.point("7:1").dragTo(tab.page.locator("#status"));
    await tab.point("4:2").dragTo(tab.point("2:2"));
    await tab.hasMoves("4:2-2:2");
    await tab.shows("#draw-count", "1 / 20");
  });

  it("takes a double click as one", async (test) => {
    const tab = await openTab(test);
    await tab.enter("11", "22", "14", "24", "17");
    await tab.point("2:2").dblclick();
    await tab.settle();
    await tab.hasMoves("1:1 2:2 1:4 2:4 1:7*2:2");
  });

  it("counts each of several quick clicks on Undo", async (test) => {
    const tab = await openTab(test);
    await tab.enter("11", "22", "14", "24");
    await tab.page.click("#undo", { clickCount: 3 });
    await tab.hasMoves("1:1");
  });

  for (const locale of ["en", "de"]) {
    it(`cuts off no control's text at 1280 px (${locale})`, async (test) => {
      const tab = await openTab(test, { locale, viewport: { width: 1280, height: 720 } });
      const cut = await tab.page.$$eval("main option, main button", (all) => {
        const ARROW_AND_PADDING = 32;
        const ruler = document.createElement("canvas").getContext("2d");
        const isCut = (element) => {
          const select = element.closest("select");
          if (!select) return element.scrollWidth > element.clientWidth;
          ruler.font = getComputedStyle(select).font;
          const room = select.clientWidth - ARROW_AND_PADDING;
          return room > 0 && ruler.measureText(element.text).width > room;
        };
        return all.filter(isCut).map((element) => element.textContent);
      });
      assert.deepEqual(cut, []);
    });
  }

  it("fits a phone, and takes taps and a finger's drag", async (test) => {
    const tab = await openTab(test, PHONE);
    await tab.setUp(MILL_AHEAD);
    await tab.point("4:2").tap();
    await tab.point("4:3").tap();
    await tab.point("6:6").tap();
    await tab.hasMoves("4:2-4:3*6:6");
    await tab.point("1:1").scrollIntoViewIfNeeded();
    const session = await tab.page.context().newCDPSession(tab.page);
    const touch = (type, ...touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", await middleOf(tab.point("1:1")));
    await touch("touchMove", await middleOf(tab.point("4:5")));
    await touch("touchEnd");
    await tab.hasMoves("4:2-4:3*6:6 1:1-4:5");
    const width = await tab.page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, PHONE.viewport.width);
  });
}
