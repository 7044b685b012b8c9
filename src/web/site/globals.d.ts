/** What `offline.js` finds around it. */

declare const SITE: typeof import("./site.js").SITE;
declare var registration: ServiceWorkerRegistration;
declare var clients: Clients;

interface WorkerGlobalScopeEventMap {
  install: ExtendableEvent;
  activate: ExtendableEvent;
  fetch: FetchEvent;
}
