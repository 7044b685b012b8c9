import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { it } from "node:test";
import { ANNOTATED, MILL_AHEAD } from "./games.js";
import { eventually, openTab } from "./harness.js";

const MARKUP = "<img src=x onerror=alert(1)><b>Ö</b>";

async function paste(tab, text) {
  await tab.page.click("#load");
  await tab.page.fill("#load-text", text);
  await tab.page.click("#load-confirm");
}

export function recordTests() {
  it("saves a game and loads it again, with markup in a name kept as text", async (test) => {
    const tab = await openTab(test);
    await tab.change({ white: MARKUP });
    await tab.enter("11", "22", "14", "24", "1722", "$quit");
    await tab.page.click("#save");
    const download = tab.page.waitForEvent("download");
    await tab.page.click("#save-download");
    const pgn = await readFile(await (await download).path(), "utf8");
    assert.ok(pgn.includes(`[White "${MARKUP}"]`), pgn);

    const other = await openTab(test, { people: "white" });
    await paste(other, pgn);
    await other.hasMoves("1:1 2:2 1:4 2:4 1:7*2:2");
    await other.shows("#detail", "Black resigned.");
    await other.shows("#white-player-name", MARKUP);
    await other.enter(MARKUP);
    await other.shows("#notice", /^<img/);
    assert.equal(await other.page.locator("img[src=x]").count(), 0);
  });

  it("offers the games of a file in any encoding, and names the faulty one", async (test) => {
    const tab = await openTab(test);
    const games = ["1. a7 a7 *", "1. d6 f4 *", "1. d2 *"];
    const text = games
      .map((moves, index) => `[White "Ä${index}"]\r\n[Date "2020.01.02"]\r\n\r\n${moves}\r\n\r\n`)
      .join("");
    await tab.load("1. g1");
    await tab.page.click("#load");
    const buffer = Buffer.from(`\ufeff${text}`, "utf16le");
    const file = { name: "games.pgn", mimeType: "text/plain", buffer };
    await tab.page.setInputFiles("#load-file", file);
    await tab.shows("#load-faults", /game 1.*occupied/);
    await tab.shows("#load-games li", /^2\. Ä1 – BlackJan 2, 2020 · 2 plies/);
    await tab.click("#load-confirm");
    await tab.hasMoves("2:4 4:6");
    await tab.page.click("#load");
    await tab.page.setInputFiles("#load-file", file);
    await tab.page.click("#load-games label:has-text('Ä2')");
    await tab.page.keyboard.press("Enter");
    await tab.hasMoves("6:4");
  });

  it("saves all that it loaded, under a telling name", async (test) => {
    const tab = await openTab(test);
    await tab.choose("#notation", "wmd");
    await tab.load(ANNOTATED);
    await tab.shows("#status", /White wins\s*That is the result in the record/);
    await tab.shows("#moves", /a good start/);
    await tab.reload();
    const pgn = (await tab.saved()).replace(/\s+/g, " ");
    for (const line of ANNOTATED.split("\n")) assert.ok(pgn.includes(line), `${line} in ${pgn}`);
    const name = await tab.page.getAttribute("#save-download", "download");
    assert.equal(name, "2019-05-04 Anna - Ben Öz.pgn");
    await tab.newGame();
    await tab.enter("11");
    assert.match(await tab.saved(), /\[Date "2\d{3}\.\d\d\.\d\d"\][^]*\[White "\?"\]/);
  });

  it("keeps a game that goes on after a third repetition", async (test) => {
    const tab = await openTab(test);
    const moves = `${"6:4-6:2 1:4-1:7 6:2-6:4 1:7-1:4 ".repeat(2)}6:4-6:6 1:4-1:7`;
    await tab.load(`[FEN "bb./w.w/.w./b...../.../.w./..b w 0 0"]\n\n${moves} 0-1`);
    await tab.hasMoves(moves);
    const pgn = await tab.saved();
    assert.match(pgn, /\[Result "0-1"\]/);
    await tab.newGame();
    await tab.load(pgn);
    await tab.hasMoves(moves);
  });

  it("saves for Sanmill", async (test) => {
    const tab = await openTab(test);
    await tab.newGame({ rules: "standard" });
    await tab.enter("11", "22", "14", "24", "1722");
    assert.match(await tab.saved("sanmill"), /a7\s+b6[^]*g7xb6/);
  });

  it("opens a game or a position from a link", async (test) => {
    const tab = await openTab(test);
    await tab.load(ANNOTATED);
    await tab.click("#moves .variation button");
    const [tree, stones] = [await tab.tree(), await tab.points("[data-stone]")];
    const game = await tab.another(await tab.saved("link"));
    await game.hasTree(tree);
    await game.hasPoints("[data-stone]", stones);
    await game.enter("77");
    await game.reload();
    await game.hasPoints("[data-last]", "7:7");

    const position = await tab.another(await tab.saved("position"));
    await position.hasPoints("[data-stone]", stones);
    await position.hasMoves("");
    await position.page.evaluate(() => (location.hash = "game=d6+d6"));
    await position.shows("#notice", /No game could be read/);
    await position.hasPoints("[data-stone]", stones);
  });

  it("tells the reader's faults and notes in German", async (test) => {
    const tab = await openTab(test, { locale: "de" });
    await paste(tab, "1. d6 d6");
    await tab.shows("#load-faults", /Partie 1, Zeile 1, Zug 1 von Schwarz, „d6“: \S+ ist besetzt/);
    await tab.page.keyboard.press("Escape");
    await tab.load("1. d6 d2");
    await tab.shows("#notice", /^Geladen/);
    assert.doesNotMatch(await tab.page.textContent("#notice"), /\b(rules|the|is)\b/);
  });

  it("keeps the game when the pasted text holds none", async (test) => {
    const tab = await openTab(test);
    await tab.enter("11");
    await paste(tab, MARKUP);
    await tab.shows("#load-faults", /No game could be read/);
    await tab.hasMoves("1:1");
  });

  it("reaches every game of a long file", async (test) => {
    const tab = await openTab(test);
    const game = (_, index) => `[White "P${index + 1}"]\n\n1. d6 *\n\n`;
    const buffer = Buffer.from(Array.from({ length: 600 }, game).join(""));
    await tab.page.click("#load");
    await tab.page.setInputFiles("#load-file", { name: "a.pgn", mimeType: "text/plain", buffer });
    await tab.page.click("#load-games .more");
    await tab.page.click("#load-games li:last-child label");
    await tab.click("#load-confirm");
    await tab.shows("#white-player-name", "P600");
  });

  it("reads links as people write and paste them, and lists each game once", async (test) => {
    const tab = await openTab(test);
    const follow = async (link) => {
      await tab.page.evaluate(
        (hash) => {
          location.hash = hash;
          return new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
        },
        link.replace(/.*#/, ""),
      );
      await tab.settle();
    };
    await follow("game=a7+b6+d7&rules=twelve&drawPlies=40");
    await tab.shows("#rules-name", "Twelve men (Plies until a draw: 40)");
    await follow(`position=${MILL_AHEAD.replaceAll(" ", "+")}&rules=tournament.`);
    await tab.shows("#rules-name", "Tournament rules");
    await follow(`${await tab.saved("position")}).`);
    await tab.shows("#notice", "");

    await tab.load(ANNOTATED);
    const [link, tree] = [await tab.saved("link"), await tab.tree()];
    const version1 = link.replace("v=2", "v=1").replace("&end", "");
    await follow(link);
    const count = (await tab.games()).length;
    for (const whole of [link, version1]) {
      for (const end of [whole.indexOf("game="), whole.indexOf("1-0") + 3, whole.length - 12]) {
        await tab.newGame();
        await follow(whole.slice(0, end));
        await tab.shows("#notice", /^The link is incomplete/);
        await tab.hasTree("");
      }
      await follow(whole);
      await tab.hasTree(tree);
    }
    assert.equal((await tab.games()).length, count);
  });

  it("adds no copy for a link to one's own game, and forgets a refused link", async (test) => {
    const tab = await openTab(test, { locale: "de" });
    await tab.enter("d6", "d2", "f4", "$quit");
    const other = await tab.another(await tab.saved("link"));
    await other.hasMoveCount(3);
    assert.equal((await other.games()).length, 1);
    await other.page.evaluate(() => (location.hash = "game=d6&rules=standard,stones=99"));
    await other.shows("#notice", /stones nur diese Werte an: 3–12/);
    await eventually(() => assert.doesNotMatch(other.page.url(), /#/));
  });
}
