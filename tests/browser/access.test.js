import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { it } from "node:test";
import axe from "axe-core";
import { readerDe } from "../../src/web/page/lang/reader-de.js";
import { MILL_AHEAD } from "./games.js";
import { openTab } from "./harness.js";

async function violations(page) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(() => window.axe.run({ preload: false }));
  return found.violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}

export function accessTests() {
  it("speaks German to a German browser, refusals and results included", async (test) => {
    const tab = await openTab(test, { locale: "de-AT" });
    assert.equal(await tab.page.getAttribute("html", "lang"), "de");
    await tab.enter("11", "11");
    await tab.shows("#notice", "11 – 1:1 ist besetzt.");
    await tab.enter("$quit");
    await tab.shows("#status", /Weiß gewinnt\s*Schwarz hat aufgegeben/);
  });

  it("has German words for each of the reader's problems", async () => {
    const source = await readFile(new URL("../../src/record/problem.rs", import.meta.url), "utf8");
    const variants = /pub enum Problem \{[^]*?\n\}/.exec(source)[0].match(/(?<=^ {4})[A-Z]\w+/gm);
    const codes = variants.map((name) => name.replace(/\B[A-Z]/g, "-$&").toLowerCase());
    // An illegal move comes with the code of its refusal.
    assert.deepEqual(["illegal", ...Object.keys(readerDe)].sort(), codes.sort());
  });

  it("speaks English to any other", async (test) => {
    const tab = await openTab(test, { locale: "fr-FR" });
    await tab.shows("#headline", "White to move");
  });

  it("tells a screen reader the points and the last move", async (test) => {
    const tab = await openTab(test);
    await tab.setUp(MILL_AHEAD);
    await tab.enter("4243");
    await tab.shows("[role=status]", /White moves from 4:2 to 4:3\.\s*White to move\s*Mill!/);
    assert.equal(
      await tab.point("6:6").getAttribute("aria-label"),
      "6:6, black stone, can be taken",
    );
  });

  for (const colorScheme of ["light", "dark"]) {
    it(`passes axe's accessibility rules in ${colorScheme} mode`, async (test) => {
      const tab = await openTab(test, { colorScheme });
      await tab.load("1. d6 {first} d2 (1... f4 2. b4) 2. f4 *");
      await tab.enter("24");
      await tab.page.check("#analysis-switch");
      await tab.page.waitForSelector("#rated-moves button");
      assert.deepEqual(await violations(tab.page), []);
      await tab.page.click("#set-up");
      await tab.page.waitForSelector("#setup");
      assert.deepEqual(await violations(tab.page), []);
      for (const dialog of ["#load", "#new-game"]) {
        await tab.click(dialog);
        assert.deepEqual(await violations(tab.page), []);
        await tab.page.keyboard.press("Escape");
      }
    });
  }
}
