/** Playwright needs a WebKit of its own making, so the system's is driven by plain WebDriver. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { it } from "node:test";
import { WHOLE_GAME } from "./games.js";
import { eventually, onPath, shared } from "./harness.js";

const PROGRAMS = ["xvfb-run", "WebKitWebDriver"];

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export function webkitTests() {
  const skip = !PROGRAMS.every(onPath) && `it needs ${PROGRAMS.join(" and ")} on PATH`;
  it("plays a whole game, saves it, and gets the engine's answers", { skip }, async (test) => {
    const port = await freePort();
    const flags = ["--auto-servernum", PROGRAMS[1], `--port=${port}`];
    const env = { ...process.env, LANG: "C.UTF-8", LANGUAGE: "en" };
    const driver = spawn(PROGRAMS[0], flags, { env, detached: true, stdio: "ignore" });
    test.after(() => process.kill(-driver.pid));
    const post = async (path, body = {}) => {
      const request = { method: "POST", body: JSON.stringify(body) };
      const response = await fetch(`http://127.0.0.1:${port}/session${path}`, request);
      const { value } = await response.json();
      return response.ok ? value : assert.fail(JSON.stringify(value));
    };
    await eventually(() => fetch(`http://127.0.0.1:${port}/status`));
    const { sessionId } = await post("", { capabilities: {} });
    const ask = (path, body) => post(`/${sessionId}/${path}`, body);
    const click = (value) =>
      eventually(async () => {
        const [element] = Object.values(await ask("element", { using: "css selector", value }));
        await ask(`element/${element}/click`);
      });
    const script =
      "const at = document.querySelector(arguments[0]); return at.value || at.textContent";
    const shows = (selector, expected) =>
      eventually(async () =>
        assert.match(await ask("execute/sync", { script, args: [selector] }), expected),
      );

    await ask("url", { url: shared.server.url.href });
    await shows("#headline", /White to move/);
    await click("[data-point='2:4']");
    await shows("#moves .black", /\d:\d/);
    for (const control of ["#new-game", "#people [value=both]", "#new-start"]) await click(control);
    await shows("#black-player-name", /^Black$/);
    for (const point of WHOLE_GAME.match(/\d:\d/g)) await click(`[data-point='${point}']`);
    await shows("#status", /White wins\s*Black has only two stones left/);
    await click("#share");
    await shows("#save-text", /1-0&end$/);
  });
}
