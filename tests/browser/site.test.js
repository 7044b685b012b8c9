import assert from "node:assert/strict";
import { it } from "node:test";
import { PLACED } from "./games.js";
import { eventually, openTab } from "./harness.js";
import { startSite } from "./hosts.js";
import { compressedBytes, nativeBench, siteBench } from "./measures.js";

export function siteTests() {
  it("has the bench signature of the native engine", async (test) => {
    const { page } = await openTab(test);
    assert.equal((await siteBench(page, 9)).nodes, nativeBench(9).nodes);
  });

  it("can be played after 2 MiB, before the embedded values have come", async (test) => {
    const server = await startSite();
    test.after(server.stop);
    const prepare = (context) => context.route("**/values.bin", () => {});
    const tab = await openTab(test, { server, prepare, people: "white" });
    await tab.enter("11");
    await tab.hasMoveCount(2);
    assert.ok(server.log.includes("muehle.wasm"));
    const bytes = compressedBytes(new Set(server.log));
    assert.ok(bytes <= 2 << 20, `${bytes} bytes`);
  });

  it("works offline after the first visit", async (test) => {
    const server = await startSite();
    test.after(server.stop);
    const first = await openTab(test, { server, serviceWorkers: "allow" });
    await first.page.waitForFunction(() => navigator.serviceWorker.controller);
    server.stop();
    const tab = await first.another(`${server.url}?from=somewhere`);
    await tab.enter("11");
    await tab.hasMoveCount(2);
    await tab.page.check("#analysis-switch");
    await tab.shows("#rated-moves li", /Draw$/);
  });

  it("loads the engine again when its download fails", async (test) => {
    const prepare = (context) =>
      context.route("**/muehle.wasm", (route) => route.fulfill({ status: 502 }), { times: 1 });
    const tab = await openTab(test, { prepare });
    await tab.enter("11");
    await tab.hasMoves("1:1");
  });

  it("plays moves during a search, and ends one that is no longer wanted", async (test) => {
    const tab = await openTab(test);
    await tab.load(PLACED);
    await tab.page.evaluate(async () => {
      const [{ analyse }, { state }] = await Promise.all([
        import("./api.js"),
        import("./state.js"),
      ]);
      window.search = (millis, signal) =>
        analyse({ game: state.view.game, millis, everyMove: true }, signal);
      await window.search(1);
    });
    // With its clock at a stand, nothing but being called off can end the worker's next search.
    const worker = tab.page.workers().at(-1);
    await worker.evaluate(() => {
      const clock = () => (self.eval("nextLook = 0"), 1e6);
      performance.now = () => (console.log("searching"), (performance.now = clock)());
    });
    const searching = tab.page.waitForEvent("console", (line) => line.text() === "searching");
    await tab.page.evaluate(() => {
      window.wanted = new AbortController();
      window.search(5000, window.wanted.signal).catch(() => (window.ended = true));
    });
    await searching;
    await tab.enter("4262");
    await tab.hasMoveCount(19);
    await tab.page.evaluate(() => window.wanted.abort());
    await eventually(async () => assert.ok(await tab.page.evaluate(() => window.ended)));
  });
}
