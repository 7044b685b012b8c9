import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { it } from "node:test";
import { ANNOTATED, MILL_AHEAD } from "./games.js";
import { Tab, eventually, openTab, shared } from "./harness.js";

/** The browser's storage as muehle 0.1 left it, and each game as that version saved it. */
const STORED_BY_0_1 = new URL("stored-by-0.1.json", import.meta.url);

/** As the first version of the page stored it. */
const VERSION_1 = `{"version":1,"state":{
  "game":{"rules":"standard","drawPlies":40,"start":null,"moves":["1:1","2:2","1:4"],"ending":"$quit"},
  "names":{"white":"Anna","black":""},
  "settings":{"people":"white","skill":5,"notation":"wmd","analysis":false},
  "previous":{"game":{"rules":"house","drawPlies":null,"start":"${MILL_AHEAD} 0",
    "moves":["4:2-4:3*6:6"],"ending":null},"names":{"white":"Old","black":""}},
  "cursor":2,"paused":false}}`;

export function tabTests() {
  it("keeps the game over a reload, even with a capture owed", async (test) => {
    const tab = await openTab(test);
    await tab.enter("11", "22", "14", "24", "17");
    await tab.hasMoveCount(5);
    await tab.page.reload();
    await tab.hasPoints("[data-takeable]", "2:2 2:4");
    await tab.shows("#black-player-name", "Black");
    await tab.typeAtBoard("22");
    await tab.hasMoves("1:1 2:2 1:4 2:4 1:7*2:2");
  });

  it("gives a new tab a new game, and a duplicated tab a copy of its own", async (test) => {
    const tab = await openTab(test);
    await tab.enter("11");
    await tab.hasMoves("1:1");
    const opened = tab.page.waitForEvent("popup");
    await tab.page.evaluate(() => void open(location.href));
    const copy = new Tab(await opened);
    await copy.ready();
    await copy.enter("14");
    await tab.enter("77");
    await copy.hasMoves("1:1 1:4");
    await tab.hasMoves("1:1 7:7");

    const fresh = new Tab(await tab.page.context().newPage());
    await fresh.page.goto(tab.page.url());
    await fresh.ready();
    await fresh.hasMoves("");
    const kept = [];
    for (const index of [0, 1]) kept.push(await fresh.openEarlier(index).then(fresh.tree));
    assert.deepEqual(kept.sort(), ["1:1 1:4", "1:1 7:7"]);
  });

  it("keeps earlier games after their tab has closed, until they are removed", async (test) => {
    const first = await openTab(test);
    await first.load(ANNOTATED);
    const tree = await first.tree();
    await first.newGame();
    await first.newGame();
    await first.enter("11", "14");
    const tab = await first.another();
    await first.page.close();
    await tab.openEarlier(1);
    await tab.hasTree(tree);
    await tab.click("#games");
    for (const button of [".remove", "#games-restore", ".remove"]) await tab.click(button);
    await tab.reload();
    assert.deepEqual(await tab.games(), [
      "Anna – Ben/ÖzMay 4, 2019 · Club night · 5 plies · 1-0 · House rules",
    ]);
    await tab.click("#games");
    await tab.click("#games-restore");
    await tab.shows("#games-list li", /2 plies/);
  });

  it("opens a game as another tab has left it", async (test) => {
    const tab = await openTab(test);
    await tab.enter("11");
    const other = await tab.another();
    await other.openEarlier(0);
    await other.enter("14");
    await eventually(async () => assert.match((await tab.games())[0], /2 plies/));
    await tab.openEarlier(0);
    await tab.hasMoves("1:1 1:4");
    assert.equal((await tab.games()).length, 1);
  });

  it("asks the browser to keep its storage", async (test) => {
    const spy = () =>
      navigator.storage && (navigator.storage.persist = async () => (window.asked = true));
    const tab = await openTab(test, { prepare: (context) => context.addInitScript(spy) });
    await tab.enter("11");
    assert.equal(await tab.page.evaluate(() => window.asked), true);
  });

  it("works without AbortSignal.any", async (test) => {
    const age = () => delete AbortSignal.any && delete AbortSignal.timeout;
    const prepare = (context) => context.addInitScript(age);
    const tab = await openTab(test, { prepare, people: "white" });
    await tab.enter("11");
    await tab.hasMoveCount(2);
  });

  it("takes over a tab of version 2 with its games, settings and set-up", async (test) => {
    const tab = await openTab(test, { people: "white" });
    const { session, local, saved } = JSON.parse(await readFile(STORED_BY_0_1, "utf8"));
    const put = ([session, local]) => {
      for (const [key, text] of Object.entries(session)) sessionStorage.setItem(key, text);
      for (const [key, text] of Object.entries(local)) localStorage.setItem(key, text);
    };
    await tab.page.evaluate(put, [session, local]);
    await tab.reload();
    await tab.hasPoints("[data-stone]", "1:1 1:4 1:7 3:3 4:2 5:3 6:6 7:1");
    await tab.click("#setup-cancel");
    await tab.shows("#black-player-name", "muehle, skill 3");
    assert.equal((await tab.games()).length, saved.length);
    const found = [];
    // Each game moves to the top as it is taken over.
    for (const last of saved.map(() => saved.length - 1)) {
      await tab.openEarlier(last);
      found.push(await tab.saved());
    }
    // Results of variations were comments in that version's PGN.
    const plain = (pgn) => {
      const [tags, moves] = pgn.replace(/\[MuehleFormat.*\n/, "").split("\n\n");
      const results = moves.replace(/\s+/g, " ").replace("{$quit}", "{[%result 1-0 resignation]}");
      return `${tags.split("\n").sort()} ${results}`;
    };
    assert.deepEqual(found.map(plain).sort(), saved.map(plain).sort());
  });

  it("says so when the browser will not store a game, and still lists it", async (test) => {
    const refuse = () => (Storage.prototype.setItem = () => JSON.parse("full"));
    const tab = await openTab(test, { prepare: (context) => context.addInitScript(refuse) });
    await tab.enter("11");
    await tab.shows("#notice", /does not keep this game/);
    await tab.newGame();
    await tab.openEarlier(0);
    await tab.hasMoves("1:1");
  });

  it("takes over both games of a tab that stored version 1", async (test) => {
    const tab = await openTab(test);
    await tab.page.evaluate((text) => sessionStorage.setItem("muehle", text), VERSION_1);
    await tab.reload();
    await tab.hasMoves("a7 b6 d7");
    await tab.hasPoints("[data-stone]", "1:1 2:2");
    await tab.shows("#draw-count", "0 / 40");
    const pgn = await tab.saved();
    assert.match(pgn, /White "Anna"[^]*Black "muehle, skill 5"[^]*"1-0"[^]*"standard"/);
    await tab.click("#games");
    await tab.click("#games-list button:has-text('Old')");
    await tab.hasMoves("b4-c4xf2");
  });

  it("loads nothing from elsewhere", async (test) => {
    const { page } = await openTab(test);
    const loaded = await page.evaluate(() =>
      performance.getEntriesByType("resource").map((r) => r.name),
    );
    assert.deepEqual(
      [...new Set(loaded.map((url) => new URL(url).host))],
      [shared.server.url.host],
    );
  });
}
