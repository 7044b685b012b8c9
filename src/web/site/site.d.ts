/** What `scripts/build-site.sh` writes as `site.js`. */

export const SITE: {
  version: string;
  /** All that the page itself is made of. */
  files: string[];
  /** The WebAssembly module. */
  engine: string;
  /** The networks and tables, by the names that the engine asks for. */
  data: Record<string, string>;
};
