import assert from "node:assert/strict";
import { it } from "node:test";
import { openTab } from "./harness.js";

/** White's last placement, 1:7, closes two mills. */
const BEFORE_TWO_MILLS = ["1:1", "2:2", "1:4", "3:4", "4:7", "6:6", "7:7", "5:3"];
/** 1:4-2:4 closes a mill, and the way back would close another. */
const SWINGING = "www/w.w/b.b/b....b/b../.../... w 0 0";

async function click(tab, ...points) {
  for (const point of points) await tab.point(point).click();
  await tab.settle();
}

export function rulesTests() {
  it("plays a double capture by mouse, and carries it through a link", async (test) => {
    const tab = await openTab(test);
    await tab.newGame({ rules: "tournament" });
    await click(tab, ...BEFORE_TWO_MILLS, "1:7");
    await tab.shows("#detail", "Mill! Take marked stones, one by one.");
    await tab.hasPoints("[data-takeable]", "2:2 3:4 5:3 6:6");
    await click(tab, "6:6");
    await tab.shows("#detail", "Mill! Take a marked stone.");
    await tab.reload();
    await click(tab, "2:2");
    await tab.shows("#headline", "Black to move");
    await tab.hasPoints("[data-stone=black]", "3:4 5:3");
    await tab.hasPoints("[data-last=capture]", "2:2 6:6");

    // In the other order they are the same move.
    const tree = await tab.tree();
    await tab.click("#back");
    await tab.typeAtBoard("172266");
    await tab.hasPoints("[data-stone=black]", "3:4 5:3");
    await tab.hasTree(tree);
    const other = await tab.another(await tab.saved("link"));
    await other.hasTree(tree);
    await other.shows("#rules-name", "Tournament rules");
  });

  it("slides with stones in hand under Lasker's rules, by mouse and by keys", async (test) => {
    const tab = await openTab(test);
    await tab.newGame({ rules: "lasker" });
    await tab.shows("#white-hand", "10");
    await click(tab, "2:4", "4:6");
    await tab.shows("#detail", "Place a stone, or move one.");
    await click(tab, "2:4", "3:4", "7:7");
    for (const keys of ["3433", "11"]) await tab.typeAtBoard(keys).then(() => tab.pause());
    await tab.page.locator("#white-hand").dragTo(tab.point("7:1"));
    await tab.hasMoves("2:4 4:6 2:4-3:4 7:7 3:4-3:3 1:1 7:1");
    await tab.change({ people: "white" });
    await tab.hasMoveCount(8);
  });

  it("bans the return into a mill, also after a link", async (test) => {
    const tab = await openTab(test);
    await tab.setUp(SWINGING, { rules: "standard,mill-return=no" });
    await tab.enter("1424*33", "4777");
    const other = await tab.another(await tab.saved("position"));
    for (const each of [tab, other]) {
      await each.shows("#detail", /The return 2:4-1:4 is banned/);
      await click(each, "2:4");
      await each.hasPoints("[data-target]", "3:4");
      await click(each, "1:4");
      await each.shows("#notice", /straight back/);
    }
  });

  for (const [locale, name, sentence] of [
    ["en", "Lasker Morris (Stones a side: 6, Flying: never)", /6 stones.*Nobody flies/],
    ["de", "Lasker-Mühle (Steine je Seite: 6, Springen: nie)", /6 Steine.*Gesprungen wird nicht/],
  ]) {
    it(`has words for every preset and switch (${locale})`, async (test) => {
      const tab = await openTab(test, { locale });
      await tab.newGame({ rules: "lasker,stones=6,flying=no" });
      await tab.shows("#rules-name", name);
      await tab.shows("#rules-in-force", sentence);
      await tab.shows("#black-hand", "6");
      const unworded = await tab.page.evaluate(async () => {
        const [{ catalog }, { isKey }] = await Promise.all([
          import("./rules.js"),
          import("./translate.js"),
        ]);
        const values = catalog.switches.flatMap(({ name, words }) =>
          words
            .filter((word) => !isKey(`choice.${word}`))
            .flatMap((word) => [`choice.${name}.${word}`, `rule.${name}.${word}`]),
        );
        const presets = catalog.presets.map(({ name }) => `rules.${name}`);
        const names = catalog.switches.map(({ name }) => `switch.${name}`);
        return [...presets, ...names, ...values].filter((key) => !isKey(key));
      });
      assert.deepEqual(unworded, []);
    });
  }
}
