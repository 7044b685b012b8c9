/** Runs the browser tests in one Chromium, against both hosts or the one in MUEHLE_HOST. */

import { after, before, describe } from "node:test";
import { accessTests } from "./access.test.js";
import { firefoxTests } from "./firefox.test.js";
import { closeSpare, shared, startChromium } from "./harness.js";
import { startServer, startSite } from "./hosts.js";
import { keyboardTests } from "./keyboard.test.js";
import { modelTests } from "./model.test.js";
import { phoneTests } from "./phone.test.js";
import { playTests } from "./play.test.js";
import { pointerTests } from "./pointer.test.js";
import { recordTests } from "./records.test.js";
import { reviewTests } from "./review.test.js";
import { rulesTests } from "./rules.test.js";
import { serverTests } from "./server.test.js";
import { setupTests } from "./setup.test.js";
import { siteTests } from "./site.test.js";
import { tabTests } from "./tabs.test.js";
import { treeTests } from "./tree.test.js";
import { walkTests } from "./walk.test.js";
import { webkitTests } from "./webkit.test.js";

const HOSTS = { server: [startServer, serverTests], site: [startSite, siteTests] };

describe("the board", () => {
  before(async () => (shared.browser = await startChromium()));
  after(() => shared.browser?.close());
  for (const [name, [start, ownTests]] of Object.entries(HOSTS)) {
    if ((process.env.MUEHLE_HOST ?? name) !== name) continue;
    describe(name, () => {
      before(async () => (shared.server = await start()));
      after(() => closeSpare().then(() => shared.server?.stop()));
      describe("keyboard", keyboardTests);
      describe("pointer", pointerTests);
      describe("play", playTests);
      describe("rules", rulesTests);
      describe("model", modelTests);
      describe("phone", phoneTests);
      describe("tree", treeTests);
      describe("set-up", setupTests);
      describe("review", reviewTests);
      describe("records", recordTests);
      describe("tabs", tabTests);
      describe("access", accessTests);
      describe("walk", walkTests);
      describe("firefox", firefoxTests);
      describe("webkit", webkitTests);
      describe("on this host", ownTests);
    });
  }
});
