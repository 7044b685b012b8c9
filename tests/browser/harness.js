/** One browser and one host for all tests, and a tab with the moves that they share. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const PATIENCE = Number(process.env.MUEHLE_PATIENCE ?? 120_000);

export const DESKTOP = { viewport: { width: 1366, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const LANDSCAPE = { ...PHONE, viewport: { width: 667, height: 325 } };

/** The program that `variable` names, or else the first of `names` on PATH. */
export function findProgram(variable, ...names) {
  const folders = process.env.PATH.split(path.delimiter);
  const found = names.flatMap((name) => folders.map((at) => path.join(at, name))).find(existsSync);
  return process.env[variable] ?? found ?? assert.fail(`no ${names[0]} on PATH; set ${variable}`);
}

export const startChromium = () =>
  chromium.launch({
    executablePath: findProgram(
      "CHROMIUM",
      "chromium-headless-shell",
      "chromium",
      "chromium-browser",
      "google-chrome",
    ),
    args: ["--disable-gpu", "--disable-quic"],
    timeout: PATIENCE,
  });

export const shared = { browser: null, server: null };

/** In the page: a pause in typing comes when the test says so, however slow the machine is. */
function takeOverPauses() {
  const PAUSE_MILLIS = 800;
  const { setTimeout } = window;
  window.setTimeout = (run, millis) =>
    millis === PAUSE_MILLIS ? void (window.pauseTyping = run) : setTimeout(run, millis);
}

/** In the page: the move list as text, with variations in brackets. */
function listedTree() {
  const words = (element) =>
    [...element.children].flatMap((child) => {
      if (child.matches("button")) return child.firstChild.data;
      return child.matches(".variation") ? `(${words(child).join(" ")})` : words(child);
    });
  return words(document.querySelector("#moves")).join(" ");
}

/** Repeats `check` until it no longer throws. */
export async function eventually(check) {
  for (const started = Date.now(); ; await sleep(80)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() - started > PATIENCE) throw error;
    }
  }
}

/** In the page: forgets all that was stored, if the test before has asked for that. */
function startAfresh() {
  if (window.name !== "used") return;
  window.name = "";
  for (const storage of [localStorage, sessionStorage]) storage.clear();
}

async function newWindow({ prepare, realPauses, ...options }) {
  const usual = { locale: "en-GB", serviceWorkers: "block", reducedMotion: "reduce", ...DESKTOP };
  const context = await shared.browser.newContext({ ...usual, ...options });
  await context.addInitScript(startAfresh);
  if (!realPauses) await context.addInitScript(takeOverPauses);
  await prepare?.(context);
  context.setDefaultTimeout(PATIENCE);
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().stack));
  context.on("console", (message) => {
    if (/Content.Security.Policy|Trusted/.test(message.text())) errors.push(message.text());
  });
  return { context, errors, page: await context.newPage() };
}

/** A window with no special wishes serves the next test too, as a new one costs a process. */
let spare = null;

/** Opens the board for two people, unless told otherwise. Any error on the page fails the test. */
export async function openTab(test, { people = "both", ...wishes } = {}) {
  const { server = shared.server, ...options } = wishes;
  const isUsual = Object.keys(wishes).length === 0;
  const window = (isUsual && spare) || (await newWindow(options));
  const { context, errors, page } = window;
  if (isUsual) spare = null;
  test.after(async () => {
    const isAsNew = context.pages().length === 1 && page.url() === server.url.href;
    if (isUsual && isAsNew && !page.isClosed() && !spare) {
      await page.unrouteAll({ behavior: "ignoreErrors" });
      await page.mouse.move(0, 0);
      await page.evaluate(() => (self.name = "used"));
      spare = window;
    } else await context.close();
    assert.deepEqual(errors.splice(0), []);
  });
  const tab = new Tab(page);
  await page.goto(server.url.href);
  await tab.ready();
  await tab.choose("#people", people);
  return tab;
}

/** Closes the window that is kept, whose storage belongs to the host that it last showed. */
export async function closeSpare() {
  await spare?.context.close();
  spare = null;
}

export class Tab {
  constructor(page) {
    this.page = page;
  }

  static async open(context, url) {
    const tab = new Tab(await context.newPage());
    await tab.page.goto(url);
    await tab.ready();
    return tab;
  }

  /** Another tab of the same browser. */
  another = (url = shared.server.url.href) => Tab.open(this.page.context(), url);

  ready = () => this.page.waitForSelector("#board[aria-busy=false]").then(this.settle);

  reload = () => this.page.reload().then(this.ready);

  /** Waits until all input so far has had its effect. */
  settle = () =>
    this.page.evaluate(() => import("./game.js").then(({ enqueue }) => new Promise(enqueue)));

  click = (selector) => this.page.click(selector).then(this.settle);

  choose = (selector, value) => this.page.selectOption(selector, value).then(this.settle);

  pause = () => this.page.evaluate(() => window.pauseTyping()).then(this.settle);

  tree = () => this.page.evaluate(listedTree);

  hasTree = (tree) => eventually(async () => assert.equal(await this.tree(), tree));

  async load(text) {
    await this.page.click("#load");
    await this.page.fill("#load-text", text);
    await this.page.click("#load-confirm");
    await this.page.waitForSelector("#load-dialog", { state: "hidden" });
    await this.settle();
  }

  async saved(format = "pgn") {
    await this.click("#save");
    await this.choose("#save-format", format);
    const text = await this.page.inputValue("#save-text");
    await this.page.keyboard.press("Escape");
    return text;
  }

  async openEarlier(index) {
    await this.click("#games");
    await this.click(`#games-list li:nth-child(${index + 1}) > :first-child`);
  }

  point = (name) => this.page.locator(`[data-point="${name}"]`);

  /** The points whose buttons match `selector`. */
  points = (selector) =>
    this.page.$$eval(`.point${selector}`, (all) => all.map((at) => at.dataset.point).join(" "));

  moves = () =>
    this.page.$$eval("#moves li > button", (all) => all.map((at) => at.firstChild.data));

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
    await this.settle();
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
