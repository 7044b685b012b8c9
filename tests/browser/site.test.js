import assert from "node:assert/strict";
import { it } from "node:test";
import { PLACED } from "./games.js";
import { Tab, eventually, openTab, shared } from "./harness.js";
import { startSite } from "./hosts.js";
import { compressedBytes, nativeBench, siteBench } from "./measures.js";

export function siteTests() {
  it("has the bench signature of the native engine", async (test) => {
    const { page } = await openTab(test);
    assert.equal((await siteBench(page, 9)).nodes, nativeBench(9).nodes);
  });

  it("can be played after 1.5 MiB, and then works offline", async (test) => {
    const server = await startSite();
    test.after(server.stop);
    const prepare = (context) => context.route("**/*.bin", () => {});
    const first = await openTab(test, { server, prepare, serviceWorkers: "allow" });
    await first.shows("#supply", /^Works offline\. .* on their way/);
    const isForPlaying = (file) => !/\.(png|bin)$/.test(file);
    const bytes = compressedBytes(new Set(server.log.filter(isForPlaying)));
    assert.ok(bytes <= 1.5 * 2 ** 20, `${bytes} bytes`);
    assert.equal(server.log.filter((file) => file.endsWith(".wasm")).length, 1);
    server.stop();
    const tab = await first.another(`${server.url}?from=somewhere`);
    await tab.enter("11");
    await tab.hasMoveCount(2);
  });

  it("fetches only what the chosen rules need, says so, and keeps it", async (test) => {
    const server = await startSite();
    test.after(server.stop);
    const fetched = () => server.log.filter((file) => file.endsWith(".bin")).join(" ");
    const first = await openTab(test, { server, serviceWorkers: "allow" });
    await first.shows("#supply", /^Works offline\. .* have come/);
    assert.match(fetched(), /house/);
    assert.doesNotMatch(fetched(), /twelve|standard.*opening/);
    await first.newGame({ rules: "twelve" });
    await first.shows("#supply", /have come/);
    assert.match(fetched(), /twelve\.bin/);
    server.stop();
    const tab = await first.another(server.url.href);
    await tab.page.check("#analysis-switch");
    await tab.shows("#rated-moves li", /(Draw|Win|Loss)/);
    await tab.newGame({ rules: "standard" });
    await tab.shows("#supply", /could not be fetched/);
  });

  it("can be installed", async (test) => {
    const { page } = await openTab(test);
    const session = await page.context().newCDPSession(page);
    const { data, errors } = await session.send("Page.getAppManifest");
    const { display, icons } = JSON.parse(data);
    assert.deepEqual([errors, display], [[], "standalone"]);
    for (const { src, sizes } of icons.filter(({ sizes }) => sizes !== "any")) {
      const size = await page.evaluate(async (src) => {
        const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
        return `${width}x${height}`;
      }, src);
      assert.equal(size, sizes);
    }
  });

  it("tells a browser without SIMD so, and fetches no engine", async (test) => {
    const server = await startSite();
    const context = await shared.browser.newContext({ locale: "en", serviceWorkers: "block" });
    test.after(() => context.close().then(server.stop));
    await context.addInitScript(() => (WebAssembly.validate = () => false));
    const tab = new Tab(await context.newPage());
    await tab.page.goto(server.url.href);
    await tab.shows("#notice", /needs WebAssembly with SIMD/);
    assert.doesNotMatch(server.log.join(), /wasm/);
  });

  it("loads the engine again when its download fails", async (test) => {
    const prepare = (context) =>
      context.route("**/*.wasm", (route) => route.fulfill({ status: 502 }), { times: 1 });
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
      window.search = (millis, signal) => analyse({ game: state.view.game, millis }, signal);
      await window.search(1);
    });
    // With its clock at a stand, nothing but being called off can end the worker's next search.
    const worker = tab.page.workers().at(-1);
    await worker.evaluate(() => {
      const clock = Performance.prototype;
      clock.now = () => (console.log("searching"), (clock.now = () => 1e6)());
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
