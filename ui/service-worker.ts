/** Keeps one whole version of the app on the phone. `yam.web.site` puts `yamRelease` in front of this file. */

declare const self: ServiceWorkerGlobalScope;
declare const yamRelease: {
  version: string;
  served: boolean;
  folder: string;
  /** The pages and their first script. */
  entries: string[];
  assets: string[];
  /** A server's addresses, as patterns, and the page that each shows when the server is gone. */
  standIns: [string, string][];
};

const ROOT = new URL(self.registration.scope).pathname;
// Several apps may share one host.
const CACHE_PREFIX = `yam ${ROOT} `;
const CACHE = CACHE_PREFIX + yamRelease.version;
/** An entry that only the cache of the version in use has. */
const IN_USE = "in-use";
const SERVER_PATIENCE_MS = 3000;
const GATEWAY_FAILURES = [502, 503, 504];
const HTML = { headers: { "Content-Type": "text/html; charset=utf-8" } };

const pathOf = (address: string) => new URL(address).pathname.slice(ROOT.length);

function standIn(path: string) {
  return yamRelease.standIns.find(([pattern]) => new RegExp(pattern).test(path))?.[1] ?? "index.html";
}

async function fetchEntry(name: string) {
  const entry = await fetch(name, { cache: "no-cache" });
  const text = await entry.text();
  // A server's error page names the folder too.
  if (!entry.ok || (name.endsWith(".html") && !text.includes(yamRelease.folder))) {
    throw new Error(`${name} is not this version's`);
  }
  // A new answer, since one that a host has redirected cannot open a page.
  return new Response(text, { headers: { "Content-Type": entry.headers.get("Content-Type") ?? "" } });
}

/** Fetch what the cache lacks: everything at first, and later whatever another app of this origin has deleted. */
async function fill() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map(({ url }) => pathOf(url)));
  const lacking = (names: string[]) => names.filter((name) => !kept.has(name));
  const names = lacking(yamRelease.entries);
  const entries = await Promise.all(names.map(fetchEntry));
  await cache.addAll(lacking(yamRelease.assets.map((name) => `${yamRelease.folder}/${name}`)));
  await Promise.all(entries.map((entry, index) => cache.put(names[index], entry)));
}

/** The version that was in use stays, for the pages still open on it. So does any later one, which may be installing. */
async function activate() {
  await (await caches.open(CACHE)).put(IN_USE, new Response());
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  for (const name of names.slice(0, names.indexOf(CACHE))) {
    const wasInUse = await (await caches.open(name)).delete(IN_USE);
    if (!wasInUse) await caches.delete(name);
  }
  await self.clients.claim();
}

async function takeOverUnlessPlaying() {
  const open = await self.clients.matchAll({ includeUncontrolled: true, type: "window" });
  const paths = open.map(({ url }) => pathOf(url));
  if (!paths.some((path) => [path, standIn(path)].includes("table.html"))) await self.skipWaiting();
}

async function check(page: ExtendableMessageEvent["source"]) {
  // After a forced reload the worker is there, but has not been given the page.
  await self.clients.claim().catch(() => {});
  page?.postMessage({
    whole: await fill().then(
      () => true,
      () => false,
    ),
  });
}

async function keptOrFetched(path: string, request: Request) {
  return (await caches.match(ROOT + path, { cacheName: CACHE })) ?? fetch(request);
}

/** A server's own page while it answers. A file that it makes may take as long as it needs. */
async function serverPage(request: Request) {
  const path = pathOf(request.url);
  const silence = new Promise((resolve) => path.includes(".") || setTimeout(resolve, SERVER_PATIENCE_MS));
  const fetching = fetch(request);
  const answer = await Promise.race([fetching.catch(() => null), silence]);
  if (answer instanceof Response && !GATEWAY_FAILURES.includes(answer.status)) return answer;
  const page = await caches.match(standIn(path), { cacheName: CACHE });
  if (!page) return fetching;
  return new Response(
    (await page.text()).replaceAll('"./', '"/').replace("<html", "<html data-stand-in"),
    HTML,
  );
}

/** Nothing for what is not the app's. */
function answer(request: Request): Promise<Response> | undefined {
  if (request.method !== "GET" || !request.url.startsWith(self.registration.scope)) return;
  const path = pathOf(request.url) || (yamRelease.served ? "" : "index.html");
  if (path.startsWith("static/")) return caches.match(ROOT + path).then((kept) => kept ?? fetch(request));
  if (yamRelease.entries.includes(path)) return keptOrFetched(path, request);
  if (request.mode === "navigate" && yamRelease.served && !path.startsWith("api/"))
    return serverPage(request);
}

self.addEventListener("install", (event) => {
  // Where it can, the browser reads a page's files from the cache without waking this worker.
  const route = { condition: { urlPattern: `${yamRelease.folder}/*` }, source: { cacheName: CACHE } };
  Reflect.get(event, "addRoutes")?.call(event, route);
  // A failure leaves the present version in place.
  event.waitUntil(fill());
});
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => {
  event.waitUntil(event.data === "take over" ? takeOverUnlessPlaying() : check(event.source));
});
self.addEventListener("fetch", (event) => {
  const answered = answer(event.request);
  if (answered) event.respondWith(answered);
});

export {};
