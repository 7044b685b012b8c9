/** Runs all browser tests in one process, so that they share one Chromium. */

import { after, before, describe } from "node:test";
import { shared } from "./harness.js";
import { accessTests } from "./access.test.js";
import { keyboardTests } from "./keyboard.test.js";
import { playTests } from "./play.test.js";
import { pointerTests } from "./pointer.test.js";
import { recordTests } from "./records.test.js";
import { tabTests } from "./tabs.test.js";

describe("muehle serve", () => {
  before(() => shared.start());
  after(() => shared.stop());
  describe("keyboard", keyboardTests);
  describe("pointer", pointerTests);
  describe("play", playTests);
  describe("records", recordTests);
  describe("tabs", tabTests);
  describe("access", accessTests);
});
