/** One browser and one server for all tests, and a tab with the moves that they share. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PATIENCE = 60_000;
const root = fileURLToPath(new URL("../..", import.meta.url));
const target = path.resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

export const DESKTOP = { viewport: { width: 1366, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export async function startServer(port = 0) {
  const binary = process.env.MUEHLE ?? path.join(target, "debug/muehle");
  const child = spawn(binary, ["serve", "--no-open", "--port", String(port)], {
    env: {
      ...process.env,
      MUEHLE_TABLES: path.join(target, "no-tables"),
      RUST_LOG: "muehle::web=debug",
    },
    stdio: ["ignore", "pipe", "pipe"],
  });
  process.on("exit", () => child.kill());
  const log = [];
  createInterface(child.stderr).on("line", (line) => log.push(line));
  const ended = once(child, "exit");
  const started = once(createInterface(child.stdout), "line");
  const [line] = await Promise.race([started, ended]);
  const url = new URL(/http\S+/.exec(line) ?? assert.fail(`the server did not start: ${log}`));
  return { url, log, stop: () => (child.kill(), ended) };
}

function findChromium() {
  const folders = process.env.PATH.split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names.flatMap((name) => folders.map((at) => path.join(at, name))).find(existsSync);
  return process.env.CHROMIUM ?? found ?? assert.fail("no chromium on PATH; set CHROMIUM");
}

export const shared = {
  async start() {
    this.server = await startServer();
    const args = ["--disable-gpu", "--disable-quic"];
    this.browser = await chromium.launch({ executablePath: findChromium(), args });
  },
  async stop() {
    await this.browser?.close();
    await this.server?.stop();
  },
};

/** Repeats `check` until it no longer throws. */
export async function eventually(check) {
  for (const started = Date.now(); ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() - started > PATIENCE) throw error;
    }
  }
}

/** Opens the board for two people, unless told otherwise. Any error on the page fails the test. */
export async function openTab(test, { people = "both", server = shared.server, ...options } = {}) {
  const context = await shared.browser.newContext({ locale: "en-GB", ...DESKTOP, ...options });
  context.setDefaultTimeout(PATIENCE);
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().stack));
  context.on("console", (message) => {
    if (/Content.Security.Policy|Trusted/.test(message.text())) errors.push(message.text());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  const tab = new Tab(await context.newPage());
  await tab.page.goto(server.url.href);
  await tab.ready();
  await tab.page.selectOption("#people", people);
  return tab;
}

export class Tab {
  constructor(page) {
    this.page = page;
  }

  ready = () => this.page.waitForSelector("#board[aria-busy=false]");

  point = (name) => this.page.locator(`[data-point="${name}"]`);

  /** The points whose buttons match `selector`. */
  points = (selector) =>
    this.page.$$eval(`.point${selector}`, (all) => all.map((at) => at.dataset.point).join(" "));

  moves = () => this.page.$$eval("#moves button", (all) => all.map((at) => at.firstChild.data));

  focused = () =>
    this.page.evaluate(() => document.activeElement.id || document.activeElement.title);

  async typeAtBoard(keys) {
    await this.page.hover("#board");
    await this.page.keyboard.type(keys);
  }

  async enter(...entries) {
    for (const entry of entries) {
      await this.page.fill("#entry", entry);
      await this.page.keyboard.press("Enter");
    }
    await this.page.locator("#entry").blur();
  }

  async setUp(position) {
    await this.page.click("#set-up");
    await this.page.waitForSelector("#setup");
    await this.page.fill("#setup-text", position);
    await this.page.keyboard.press("Enter");
    await this.page.waitForSelector("#play");
  }

  /** Makes every answer of the server late. */
  slowDown = (millis) =>
    this.page.route("**/api/**", (route) =>
      sleep(millis)
        .then(() => route.continue())
        .catch(() => {}),
    );

  hasMoves = (moves) => eventually(async () => assert.equal((await this.moves()).join(" "), moves));

  hasMoveCount = (count) =>
    eventually(async () => assert.equal((await this.moves()).length, count));

  hasPoints = (selector, points) =>
    eventually(async () => assert.equal(await this.points(selector), points));

  shows = (selector, expected) =>
    eventually(async () => {
      const text = await this.page.textContent(selector);
      if (expected instanceof RegExp) assert.match(text, expected);
      else assert.equal(text, expected);
    });
}
