import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { it } from "node:test";
import { Tab, eventually, openTab, shared, startServer } from "./harness.js";

export function tabTests() {
  it("keeps the game over a reload, even with a capture owed", async (test) => {
    const tab = await openTab(test);
    await tab.enter("11", "22", "14", "24", "17");
    await tab.hasMoveCount(5);
    await tab.page.reload();
    await tab.hasPoints("[data-takeable]", "2:2 2:4");
    assert.equal(await tab.page.inputValue("#people"), "both");
    await tab.typeAtBoard("22");
    await tab.hasMoves("1:1 2:2 1:4 2:4 1:7*2:2");
  });

  it("gives a new tab a new game, and a duplicated tab a copy of its own", async (test) => {
    const tab = await openTab(test);
    await tab.enter("11");
    await tab.hasMoves("1:1");
    const opened = tab.page.waitForEvent("popup");
    await tab.page.evaluate(() => void open(location.href));
    const copy = new Tab(await opened);
    await copy.ready();
    await copy.enter("14");
    await tab.enter("77");
    await copy.hasMoves("1:1 1:4");
    await tab.hasMoves("1:1 7:7");

    const fresh = new Tab(await tab.page.context().newPage());
    await fresh.page.goto(tab.page.url());
    await fresh.ready();
    await fresh.hasMoves("");
  });

  it("goes on with what was typed when the server is back", async (test) => {
    const server = await startServer();
    const tab = await openTab(test, { server });
    await tab.enter("11");
    await tab.hasMoves("1:1");
    await server.stop();
    await tab.typeAtBoard("1417");
    await tab.shows("#notice", /No connection/);
    test.after((await startServer(server.url.port)).stop);
    await tab.hasMoves("1:1 1:4 1:7");
    await tab.shows("#notice", "");
  });

  it("calls off the engine's search when the game changes", async (test) => {
    const tab = await openTab(test, { people: "white" });
    await tab.page.route("**/move", () => {});
    const asked = tab.page.waitForRequest("**/move");
    await tab.enter("11");
    await asked;
    const aborted = tab.page.waitForEvent("requestfailed");
    await tab.page.click("#new-game");
    assert.match((await aborted).url(), /move$/);
    await tab.hasMoves("");
  });

  it("stops the search of a tab that is closed", async (test) => {
    const server = await startServer();
    test.after(server.stop);
    const { page } = await openTab(test, { server });
    await page.evaluate(async () => {
      const [{ analyse }, { state }] = await Promise.all([import("/api.js"), import("/state.js")]);
      const search = () =>
        analyse({ game: state.game, millis: 5000, everyMove: true }).then(search);
      search();
    });
    await eventually(() => assert.match(server.log.join(), /analyse/));
    await page.close();
    await eventually(() => assert.match(server.log.join(), /its search was stopped/));
  });

  it("refuses another site's page", async (test) => {
    const foreign = createServer((_, response) => response.end("another site"));
    await once(foreign.listen(0, "127.0.0.1"), "listening");
    test.after(() => foreign.close().closeAllConnections());
    const { page } = await openTab(test);
    await page.goto(`http://127.0.0.1:${foreign.address().port}/`);
    const answered = page.waitForResponse("**/api/v1/read");
    const action = new URL("api/v1/read", shared.server.url).href;
    await page.setContent(`<form method="post" action="${action}"><button>Send</button></form>`);
    await page.click("button");
    assert.equal((await answered).status(), 403);
  });

  it("loads nothing from elsewhere", async (test) => {
    const { page } = await openTab(test);
    const loaded = await page.evaluate(() =>
      performance.getEntriesByType("resource").map((r) => r.name),
    );
    assert.deepEqual(
      [...new Set(loaded.map((url) => new URL(url).host))],
      [shared.server.url.host],
    );
  });
}
