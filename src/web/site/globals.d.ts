/** What `offline.js` finds around it. */

declare const SITE: { version: string; files: string[] };
declare var registration: ServiceWorkerRegistration;
declare var clients: Clients;

interface WorkerGlobalScopeEventMap {
  install: ExtendableEvent;
  activate: ExtendableEvent;
  fetch: FetchEvent;
}
