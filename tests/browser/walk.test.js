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
      if (!element.matches("[data-node]")) continue;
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
    const found = await page.locator(selector).filter({ visible: true }).all();
    await pick(found)
      ?.evaluate((control) => control.click(), null, { timeout: 1000 })
      .catch(() => {});
    await tab.settle();
  };
  const choose = (selector, ...values) => tab.choose(selector, pick(values));
  const press = (id) => [id, () => any(`#${id}`)];
  const move = async () => {
    await any("[data-takeable], .point[data-liftable], [data-target]");
    await any("[data-target=move]");
  };
  const buttons = `first back forward last promote delete restore undo pause hint resign agree-draw
    analysis-switch learn-white learn-black lesson-solution lesson-next lesson-stop setup-clear
    setup-cancel setup-cancel`;
  const dialog = async (opener) => {
    await any(opener);
    if (!(await page.isVisible("#new-dialog"))) return;
    const people = pick(["white", "black", "both", "both"]);
    const rules = pick([null, "house", "tournament", "lasker", "twelve", "house,draw=2"]);
    await tab.confirm({ people, rules, ...(people !== "both" && { skill: pick([0, 1]) }) });
    if (await page.isVisible("#new-dialog")) await tab.click("#new-cancel");
  };
  return [
    ...Array(10).fill(["move", move]),
    ...Array(3).fill(["list", () => any("#moves button")]),
    ...buttons.split(/\s+/).map(press),
    [
      "type",
      () => tab.typeAtBoard(pick(["11", "2422", "d6", "4243", "$x1"])).then(() => tab.pause()),
    ],
    ["key", () => page.keyboard.press(pick(["ArrowLeft", "ArrowDown", "Escape", "End"]))],
    ["rated", () => any("#rated-moves button")],
    ["offer", () => any("#notice button")],
    ["load", () => tab.load(pick([ANNOTATED, WHOLE_GAME, "1. a7 b6 2. d7 d6 3. g7"]))],
    ["save", () => tab.saved("position")],
    [
      "earlier",
      () => tab.games().then((rows) => rows[0] && tab.openEarlier(pick([...rows.keys()]))),
    ],
    [
      "set-up",
      () =>
        any("#set-up")
          .then(() => page.fill("#setup-text", MILL_AHEAD))
          .then(() => dialog("#setup-start")),
    ],
    [
      "draft",
      () => any("#set-up").then(() => tab.chooseRules("#setup-rules", pick(["house", "twelve"]))),
    ],
    ...["#new-game", "#change-game", "#change-game"].map((id) => [id, () => dialog(id)]),
    ["better", () => any(".advice button")],
    ["labels", () => choose("#notation", "grid", "wmd")],
    ["reload", tab.reload],
  ];
}

/** In the page: what is stored and shown, and the results as the engine works them out anew. */
async function results() {
  const [{ view }, { state }] = await Promise.all([import("./api.js"), import("./state.js")]);
  const resultAt = async ({ rules, start }, node) => {
    const moves = [];
    for (let at = node; at.parent; at = at.parent) moves.unshift(at.move);
    const { outcome } = await view({ rules, start, moves });
    return (outcome?.score ?? node.end?.result ?? "").replaceAll("1/2", "½");
  };
  let last = state.study.root;
  while (last.children[0]) last = last.children[0];
  const text = (selector) => document.querySelector(selector)?.textContent ?? "";
  const here = state.draft || state.lesson ? "" : await resultAt(state.study, state.node);
  const stored = Object.entries(localStorage).filter(([key]) => key.startsWith("muehle.game."));
  return {
    id: `muehle.game.${state.study.id}`,
    stored: Object.fromEntries(stored),
    shown: [text("#verdict"), text("#moves li > .result")],
    right: [here, await resultAt(state.study, last)],
  };
}

export function walkTests() {
  it("changes only the game on the board on a random walk, and loses no move", async (test) => {
    const tab = await openTab(test);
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
    let earlier = await tab.page.evaluate(results);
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

      const now = await tab.page.evaluate(results);
      assert.deepEqual(now.shown, now.right, String(trail));
      const fixed = (text) =>
        ["rules", "start", "engines"].map((it) => JSON.parse(text).study?.[it]);
      for (const [id, text] of Object.entries(earlier.stored)) {
        const stayedOnBoard = id === earlier.id && id === now.id;
        if (!stayedOnBoard) assert.equal(now.stored[id], text, String(trail));
        else assert.deepEqual(fixed(now.stored[id]), fixed(text), String(trail));
      }
      earlier = now;
    }

    const other = await tab.another();
    const count = (await other.games()).length;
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
