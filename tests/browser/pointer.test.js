import assert from "node:assert/strict";
import { it } from "node:test";
import { MILL_AHEAD, WHOLE_GAME } from "./games.js";
import { LANDSCAPE, PHONE, openTab } from "./harness.js";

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
    await tab.page.dblclick("#undo");
    await tab.settle();
    await tab.hasMoveCount(4);
  });

  for (const [name, phone] of Object.entries({ upright: PHONE, sideways: LANDSCAPE })) {
    it(`keeps the board and each message in view on a phone held ${name}`, async (test) => {
      const tab = await openTab(test, { ...phone, locale: "de" });
      const inView = async (...selectors) => {
        for (const selector of ["#board", "#headline", ...selectors]) {
          const { x, y, width, height } = await tab.page.locator(selector).boundingBox();
          const [right, bottom] = [x + width, y + height];
          const fits = right <= phone.viewport.width && bottom <= phone.viewport.height;
          assert.ok(x >= 0 && y >= 0 && fits, selector);
        }
      };
      await tab.click("#new-game");
      await inView();
      await tab.choose("#rules", "standard");
      await tab.click("#set-up");
      await inView("#setup-brush");
      await tab.page.fill("#setup-text", "ww./bbb/.../....../..w/.../... w 6 6");
      await tab.click("#setup .primary");
      await tab.enter("17*22");
      await tab.page.locator("#rules").scrollIntoViewIfNeeded();
      await tab.choose("#rules", "house");
      await inView("#notice p");
      await tab.page.check("#analysis-switch");
      await tab.page.waitForSelector("#rated-moves button");
      assert.ok((await tab.page.$eval("#rated-moves button", (move) => move.offsetHeight)) >= 44);
    });
  }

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
    assert.ok((await tab.point("1:1").boundingBox()).width >= 44);
  });
}
