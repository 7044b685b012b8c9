/** The two ways to the board: `muehle serve`, and the static site on a plain file server. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const target = path.resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
export const BINARY = process.env.MUEHLE ?? path.join(target, "debug/muehle");
export const SITE = process.env.MUEHLE_SITE ?? path.join(target, "site");

const FOLDER = "/some/folder/";
const TYPES = {
  html: "text/html",
  css: "text/css",
  js: "text/javascript",
  svg: "image/svg+xml",
  png: "image/png",
};

const scratch = mkdtempSync(path.join(tmpdir(), "muehle-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export async function startServer({ port = 0, games = mkdtempSync(`${scratch}/`), env } = {}) {
  const child = spawn(BINARY, ["serve", "--no-open", "--port", String(port), "--games", games], {
    env: {
      ...process.env,
      ...env,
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
  const forget = () => rmSync(games, { recursive: true, force: true, maxRetries: 5 });
  return { url, log, games, forget, stop: () => (child.kill(), ended) };
}

/** Sends no header but the type. `log` lists the files that were asked for. */
export async function startSite() {
  const log = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://site");
    const name = pathname.startsWith(FOLDER) && (pathname.slice(FOLDER.length) || "index.html");
    const content = name && (await readFile(path.join(SITE, name)).catch(() => null));
    log.push(name || pathname);
    const type = TYPES[String(name).split(".").pop()] ?? "application/octet-stream";
    response.writeHead(content ? 200 : 404, { "Content-Type": type }).end(content || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = new URL(FOLDER, `http://127.0.0.1:${server.address().port}`);
  return { url, log, stop: () => server.close().closeAllConnections() };
}
