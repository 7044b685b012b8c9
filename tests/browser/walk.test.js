import assert from "node:assert/strict";
import { it } from "node:test";
import { ANNOTATED, MILL_AHEAD, WHOLE_GAME } from "./games.js";
import { eventually, openTab } from "./harness.js";

const SEED = Number(process.env.MUEHLE_WALK_SEED ?? 1);
const STEPS = Number(process.env.MUEHLE_WALK_STEPS ?? 120);

/** In the page: the moves up to each one in the list, in grid notation, and up to the shown one. */
function listedLines() {
  const grid = (move) =>
    move
      .replace("x", "*")
      .replace(/([a-g])(\d)/g, (_, file, rank) => `${8 - rank}:${parseInt(file, 36) - 9}`);
  const found = { lines: [], shown: "" };
  const follow = (elements, line) => {
    let before = line;
    for (const element of elements) {
      if (element.matches(".variation")) follow(element.children, before);
      if (!element.matches("button")) continue;
      [before, line] = [line, `${line} ${grid(element.firstChild.data)}`];
      found.lines.push(line);
      if (element.matches("[aria-current]")) found.shown = line;
    }
  };
  follow(document.querySelectorAll("#moves li > *"), "");
  return found;
}

/** What a user can do, by name. Each also works while its control is switched off or hidden. */
function actions(tab, pick) {
  const { page } = tab;
  const any = async (selector) => {
    const found = await page.locator(selector).filter({ visible: true }).count();
    const index = pick([...Array(found).keys()]);
    if (found > 0) await page.$$eval(selector, (all, at) => all[at]?.click(), index);
    await tab.settle();
  };
  const choose = (selector, ...values) => tab.choose(selector, pick(values));
  const press = (id) => [id, () => any(`#${id}`)];
  const move = async () => {
    await any("[data-takeable], .point[data-liftable], [data-target]");
    await any("[data-target=move]");
  };
  const buttons = `first back forward last promote delete undo new-game pause hint resign agree-draw
    analysis-switch learn-white learn-black lesson-solution lesson-next setup-cancel`;
  return [
    ...Array(10).fill(["move", move]),
    ...Array(3).fill(["list", () => any("#moves button")]),
    ...buttons.split(/\s+/).map(press),
    ["type", () => tab.typeAtBoard(pick(["11", "2422", "d6", "4243", "$x1"])).then(tab.pause)],
    ["key", () => page.keyboard.press(pick(["ArrowLeft", "ArrowDown", "Escape", "End"]))],
    ["rated", () => any("#rated-moves button")],
    ["offer", () => any("#notice button")],
    ["load", () => tab.load(pick([ANNOTATED, WHOLE_GAME, "1. a7 b6 2. d7 d6 3. g7"]))],
    ["save", () => tab.saved()],
    [
      "earlier",
      () =>
        tab
          .click("#games")
          .then(() => any("#games-list li > :first-child, #games-none:not([hidden]) ~ * button")),
    ],
    ["set-up", () => tab.setUp(MILL_AHEAD)],
    ["draft", () => any("#set-up")],
    ["people", () => choose("#people", "white", "black", "both", "both")],
    ["rules", () => choose("#rules", "house", "standard", "twelve")],
    ["count", () => choose("#draw-plies", "", "0", "20")],
    ["labels", () => choose("#notation", "grid", "wmd")],
    ["reload", tab.reload],
  ];
}

export function walkTests() {
  it("loses no move on a random walk over the controls, unless it is deleted", async (test) => {
    const tab = await openTab(test);
    await tab.page.fill("#skill", "1");
    let random = SEED;
    const pick = (list) => list[(random = (random * 48271) % 2147483647) % list.length];
    const look = async () => {
      await eventually(async () => {
        await tab.settle();
        assert.equal(await tab.page.locator("[data-turn=thinking]").count(), 0);
      });
      return tab.page.evaluate(listedLines);
    };
    // A line that owes a capture lives on in the one that has it.
    const isIn = (lines) => (line) => lines.some((other) => other.startsWith(line));

    const [seen, trail] = [new Set(), []];
    let before = await look();
    for (let step = 0; step < STEPS; step++) {
      const [name, act] = pick(actions(tab, pick));
      trail.push(name);
      await act();
      const after = await look();
      const mayGo = {
        delete: (line) => before.shown && line.startsWith(before.shown),
        undo: (line) => before.shown.startsWith(line),
      }[name];
      for (const line of mayGo ? before.lines.filter((line) => !after.lines.includes(line)) : []) {
        assert.ok(mayGo(line), `${line} was lost by ${trail}`);
        seen.delete(line);
      }
      for (const line of after.lines) seen.add(line);
      before = after;
    }

    const other = await tab.another();
    await other.click("#games");
    const count = await other.page.locator("#games-list li").count();
    await other.page.keyboard.press("Escape");
    const kept = [];
    for (let index = 0; index < count; index++) {
      await other.openEarlier(index);
      kept.push(...(await other.page.evaluate(listedLines)).lines);
    }
    assert.ok(seen.size > 20 && count > 2, `${seen.size} lines in ${count} games`);
    assert.deepEqual(
      [...seen].filter((line) => !isIn(kept)(line)),
      [],
      String(trail),
    );
  });
}
