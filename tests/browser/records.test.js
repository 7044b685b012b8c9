import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { it } from "node:test";
import { openTab } from "./harness.js";

const MARKUP = "<img src=x onerror=alert(1)><b>Ö</b>";

async function paste(tab, text) {
  await tab.page.click("#load");
  await tab.page.fill("#load-text", text);
  await tab.page.click("#load-confirm");
}

export function recordTests() {
  it("saves a game and loads it again, with markup in a name kept as text", async (test) => {
    const tab = await openTab(test);
    await tab.page.fill("#white-name", MARKUP);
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
      .map((moves, index) => `[White "Ä${index}"]\r\n\r\n${moves}\r\n\r\n`)
      .join("");
    await tab.page.click("#load");
    const buffer = Buffer.from(`\ufeff${text}`, "utf16le");
    await tab.page.setInputFiles("#load-file", {
      name: "games.pgn",
      mimeType: "text/plain",
      buffer,
    });
    await tab.shows("#load-faults", /game 1.*occupied/);
    await tab.page.click("#load-games button:has-text('Ä1')");
    await tab.hasMoves("2:4 4:6");
  });

  it("keeps the game when the pasted text holds none", async (test) => {
    const tab = await openTab(test);
    await tab.enter("11");
    await paste(tab, MARKUP);
    await tab.shows("#load-faults", /No game could be read/);
    await tab.hasMoves("1:1");
  });
}
