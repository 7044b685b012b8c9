import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { it } from "node:test";
import { eventually, openTab, shared } from "./harness.js";
import { startServer } from "./hosts.js";

export function serverTests() {
  it("asks again when a request for the engine's move fails", async (test) => {
    const tab = await openTab(test, { people: "white" });
    const failures = [(route) => route.abort(), (route) => route.fulfill({ status: 500 })];
    failures.push((route) => route.fulfill({ body: "{" }));
    await tab.page.route("**/move", (route) => failures.pop()(route), { times: failures.length });
    await tab.enter("11");
    await tab.hasMoveCount(2);

    await tab.page.route("**/move", (route) => route.fulfill({ status: 500, body: "broken" }));
    await tab.click("[data-target]");
    await tab.shows("#notice", "The engine could not answer: broken");
    await tab.page.unroute("**/move");
    const asked = tab.page.waitForRequest("**/move");
    await tab.click("#pause");
    assert.equal((await asked).postDataJSON().skill, 8);
    await tab.hasMoveCount(4);
  });

  it("goes on with what was typed when the server is back", async (test) => {
    const server = await startServer();
    const tab = await openTab(test, { server });
    await tab.enter("11");
    await tab.hasMoves("1:1");
    await server.stop();
    await tab.typeAtBoard("14\n17");
    await tab.shows("#notice", /No connection/);
    await tab.page.click("#save");
    await tab.shows("#save-note", /cannot be reached/);
    test.after((await startServer({ port: server.url.port })).stop);
    await tab.page.waitForSelector("#save-download");
    await tab.hasMoves("1:1 1:4 1:7");
    await tab.shows("#notice", "");
  });

  it("calls off the engine's search when the game changes", async (test) => {
    const tab = await openTab(test, { people: "white" });
    await tab.page.route("**/move", () => {});
    const asked = tab.page.waitForRequest("**/move");
    await tab.enter("11");
    await asked;
    const aborted = tab.page.waitForEvent("requestfailed", (it) => it.method() === "POST");
    await tab.newGame();
    assert.match((await aborted).url(), /move$/);
    await tab.hasMoves("");
  });

  it("stops the search of a tab that is closed", async (test) => {
    const server = await startServer();
    test.after(server.stop);
    const tab = await openTab(test, { server });
    await tab.newGame({ rules: "house,draw=19,flying=no" });
    const { page } = tab;
    await page.evaluate(async () => {
      const [{ analyse }, { state }] = await Promise.all([
        import("./api.js"),
        import("./state.js"),
      ]);
      const search = () => analyse({ game: state.view.game, millis: 5000 }).then(search);
      search();
    });
    await eventually(() => assert.match(server.log.join(), /analyse/));
    await page.close();
    await eventually(() => assert.match(server.log.join(), /the request was stopped/));
  });

  it("refuses another site's page", async (test) => {
    const foreign = createServer((_, response) => response.end("another site"));
    await once(foreign.listen(0, "127.0.0.1"), "listening");
    test.after(() => foreign.close().closeAllConnections());
    const { page } = await openTab(test);
    await page.goto(`http://127.0.0.1:${foreign.address().port}/`);
    const answered = page.waitForResponse("**/api/v1/import");
    const action = new URL("api/v1/import", shared.server.url).href;
    await page.setContent(`<form method="post" action="${action}"><button>Send</button></form>`);
    await page.click("button");
    assert.equal((await answered).status(), 403);
  });

  it("finds the games again on another port, and not those that were removed", async (test) => {
    const first = await startServer();
    test.after(first.stop);
    const tab = await openTab(test, { server: first });
    for (const moves of ["1. d6 f4", "1. a7"]) await tab.load(moves);
    const second = await startServer({ games: first.games });
    test.after(second.stop);
    const other = await tab.another(second.url.href);
    await eventually(async () => assert.deepEqual(await other.games(), await tab.games()));
    await other.click("#games");
    await other.click("#games-list li:last-child .remove");
    await eventually(async () => assert.match((await tab.games()).join("|"), /^[^|]*1 ply[^|]*$/));
  });

  it("starts with the person's default rules and labels", async (test) => {
    const server = await startServer({ env: { MUEHLE_RULES: "lasker", MUEHLE_NOTATION: "wmd" } });
    test.after(server.stop);
    const tab = await openTab(test, { server, people: "white" });
    await tab.shows("#rules-name", "Lasker Morris");
    await tab.shows("#labels", /^7a/);
    await tab.newGame({ rules: "twelve" });
    await (await tab.another(server.url.href)).shows("#rules-name", "Twelve men");
  });

  it("keeps both versions of a game that goes on differently on two ports", async (test) => {
    const first = await startServer();
    const second = await startServer({ games: first.games });
    test.after(() => Promise.all([first.stop(), second.stop()]));
    const shelved = async () => {
      const entries = await (await fetch(new URL("games", first.url))).json();
      return Object.values(entries)
        .map(({ study }) => study.plies.length - 1)
        .sort();
    };
    const tab = await openTab(test, { server: first });
    await tab.enter("d6", "d2");
    await eventually(async () => assert.deepEqual(await shelved(), [2]));
    const other = await tab.another(second.url.href);
    await other.openEarlier(0);
    await other.enter("f4", "b4");
    await eventually(async () => assert.deepEqual(await shelved(), [4]));
    await other.page.close();
    await tab.enter("g7");
    await eventually(async () => assert.deepEqual(await shelved(), [3, 4]));
    assert.equal((await tab.games()).length, 2);
  });
}
