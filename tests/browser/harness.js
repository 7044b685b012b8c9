/** One browser and one host for all tests, and a tab with the moves that they share. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const PATIENCE = Number(process.env.MUEHLE_PATIENCE ?? 120_000);

export const DESKTOP = { viewport: { width: 1366, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true };
export const LANDSCAPE = { ...PHONE, viewport: { width: 667, height: 325 } };

export const onPath = (name) =>
  process.env.PATH.split(path.delimiter)
    .map((at) => path.join(at, name))
    .find(existsSync);

/** The program that `variable` names, or else the first of `names` on PATH. */
export function findProgram(variable, ...names) {
  const found = names.map(onPath).find(Boolean);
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
  const { setTimeout } = window;
  window.typingTimers = { 800: null, 1500: null };
  window.setTimeout = (run, millis) =>
    millis in window.typingTimers
      ? void (window.typingTimers[millis] = run)
      : setTimeout(run, millis);
}

/** In the page: the move list as text, with variations in brackets. */
function listedTree() {
  const words = (element) =>
    [...element.children].flatMap((child) => {
      if (child.matches("[data-node]")) return child.firstChild.data;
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
    // No game of this test may reach the host's shelf during the next.
    const silence = () => void (window.fetch = () => new Promise(() => {}));
    await Promise.all(context.pages().map((page) => page.evaluate(silence).catch(() => {})));
    const isAsNew = context.pages().length === 1 && page.url() === server.url.href;
    if (isUsual && isAsNew && !page.isClosed() && !spare) {
      await page.unrouteAll({ behavior: "ignoreErrors" });
      await page.mouse.move(0, 0);
      await page.evaluate(() => (self.name = "used"));
      spare = window;
    } else await context.close();
    assert.deepEqual(errors.splice(0), []);
  });
  if (server === shared.server) server.forget?.();
  const tab = new Tab(page);
  await page.goto(server.url.href);
  await tab.ready();
  if (people !== "white") await tab.newGame({ people });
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

  /** On a small screen, shows the panel that holds `selector`. */
  async reach(selector) {
    const tab = await this.page.evaluate((selector) => {
      const panel =
        /^#[\w-]+/.test(selector) &&
        document.querySelector(/^#[\w-]+/.exec(selector)[0])?.closest(".panel");
      return panel && !panel.hidden && !panel.offsetParent && panel.id.replace(/-panel$/, "");
    }, selector);
    if (tab) await this.page.click(`[data-tab=${tab}]`);
  }

  async click(selector) {
    await this.reach(selector);
    await this.page.click(selector);
    await this.settle();
  }

  async choose(selector, value) {
    await this.reach(selector);
    await this.page.selectOption(selector, value);
    await this.settle();
  }

  /** Fills in a form of rules: a preset, and then single switches. */
  async chooseRules(form, rules) {
    const [preset, ...changes] = rules.split(",");
    await this.choose(`${form} [name=preset]`, preset);
    for (const [name, value] of changes.map((change) => change.split("="))) {
      const field = this.page.locator(`${form} [name=${name}]`);
      if (!(await field.isVisible())) await this.page.click(`${form} summary`);
      await (isNaN(value) ? field.selectOption(value) : field.fill(value).then(() => field.blur()));
    }
    await this.settle();
  }

  /** Fills in the open dialog for a game, and sends it. */
  async confirm({ people, rules, skill, white, black } = {}) {
    if (people) await this.page.selectOption("#people", people);
    if (rules) await this.chooseRules("#new-rules", rules);
    for (const [id, value] of Object.entries({ skill, "white-name": white, "black-name": black })) {
      if (value !== undefined) await this.page.fill(`#${id}`, String(value));
    }
    await this.click("#new-start");
  }

  newGame = (choice) => this.click("#new-game").then(() => this.confirm(choice));

  change = (choice) => this.click("#change-game").then(() => this.confirm(choice));

  /** Lets so long pass since the last key. */
  async pause(millis = 800) {
    await this.page.evaluate((millis) => {
      for (const [after, run] of Object.entries(window.typingTimers)) if (after <= millis) run?.();
    }, millis);
    await this.settle();
  }

  tree = () => this.page.evaluate(listedTree);

  hasTree = (tree) => eventually(async () => assert.equal(await this.tree(), tree));

  async load(text) {
    await this.click("#load");
    await this.page.fill("#load-text", text);
    await this.page.click("#load-confirm");
    await this.page.waitForSelector("#load-dialog", { state: "hidden" });
    await this.settle();
  }

  async saved(format = "pgn") {
    await this.click("#share");
    await this.choose("#save-format", format);
    await eventually(async () => assert.ok(await this.page.inputValue("#save-text")));
    const text = await this.page.inputValue("#save-text");
    await this.page.keyboard.press("Escape");
    return text;
  }

  /** The rows of "My games". */
  async games() {
    await this.click("#games");
    await this.page.waitForSelector("#games-dialog[open]");
    const rows = await this.page.locator("#games-list li > :first-child").allTextContents();
    await this.page.keyboard.press("Escape");
    return rows;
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
    this.page.$$eval("#moves li > [data-node]", (all) => all.map((at) => at.firstChild.data));

  focused = () =>
    this.page.evaluate(() => document.activeElement.id || document.activeElement.title);

  async typeAtBoard(keys) {
    await this.page.hover("#board");
    await this.page.keyboard.type(keys);
  }

  async enter(...entries) {
    await this.reach("#entry");
    for (const entry of entries) {
      await this.page.fill("#entry", entry);
      await this.page.keyboard.press("Enter");
    }
    await this.page.locator("#entry").blur();
    await this.settle();
  }

  async setUp(position, choice) {
    await this.click("#set-up");
    await this.page.fill("#setup-text", position);
    await this.settle();
    await this.click("#setup-start");
    await this.confirm(choice);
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
