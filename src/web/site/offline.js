/**
 * The service worker, which keeps one whole version of the site. A newer one takes over when the
 * last tab of this one has closed. `scripts/build-site.sh` puts `SITE` before this text.
 */

/* global SITE */

const prefix = `muehle ${self.registration.scope} `;
const cacheName = prefix + SITE.version;
/** `transport.js` fills it. Its files are named by their content, so they outlast a version. */
const dataName = `${prefix}data`;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function install() {
  const [cache, data] = await Promise.all([caches.open(cacheName), caches.open(dataName)]);
  await cache.addAll(SITE.files.map((file) => new Request(file, { cache: "no-cache" })));
  // On a first visit the page has just put it there.
  if (!(await data.match(SITE.engine))) await data.add(SITE.engine);
}

async function takeOver() {
  const names = await caches.keys();
  const older = names.filter((it) => it.startsWith(prefix) && ![cacheName, dataName].includes(it));
  await Promise.all(older.map((name) => caches.delete(name)));
  const data = await caches.open(dataName);
  const current = [SITE.engine, ...Object.values(SITE.data)];
  const stale = (await data.keys()).filter(({ url }) => !current.some((it) => url.endsWith(it)));
  await Promise.all(stale.map((request) => data.delete(request)));
  await self.clients.claim();
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const kept = await caches.match(request, { cacheName, ignoreSearch: true, ignoreVary: true });
  // Some hosts redirect `index.html`, and a navigation refuses a response that was redirected.
  return kept ? new Response(kept.body, kept) : fetch(request);
}
