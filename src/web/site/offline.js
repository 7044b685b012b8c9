/**
 * The service worker, which keeps one whole version of the site. A newer one takes over when the
 * last tab of this one has closed. `scripts/build-site.sh` puts `SITE` before this text.
 */

/* global SITE */

const prefix = `muehle ${self.registration.scope} `;
const cacheName = prefix + SITE.version;

self.addEventListener("install", (event) => {
  const requests = SITE.files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests)));
});

self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  const names = await caches.keys();
  const older = names.filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const kept = await caches.match(request, { cacheName, ignoreSearch: true, ignoreVary: true });
  // Some hosts redirect `index.html`, and a navigation refuses a response that was redirected.
  return kept ? new Response(kept.body, kept) : fetch(request);
}
