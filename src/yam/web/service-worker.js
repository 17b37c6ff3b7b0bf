/** Keeps one whole version of the app on the phone. web/site.py puts `yamRelease` in front of this file. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @type {{version: string, served: boolean, folder: string, pages: string[], assets: string[]}} */
const release = Reflect.get(self, "yamRelease");

const ROOT = new URL(worker.registration.scope).pathname;
// Several apps may share one host.
const CACHE_PREFIX = `yam ${ROOT} `;
const CACHE = CACHE_PREFIX + release.version;
/** An entry that only the cache of the version in use has. */
const IN_USE = "in-use";
const SERVER_PATIENCE_MS = 3000;
const GATEWAY_FAILURES = [502, 503, 504];

/** The page that stands in for a server's, when the server is gone. @type {[RegExp, string][]} */
const STAND_INS = [
  [/^g\/[^/]+\/review$/, "review.html"],
  [/^[gw]\/[^/]+$/, "table.html"],
  [/^rules$/, "rules.html"],
  [/^adviser$/, "adviser.html"],
  [/^print/, "print.html"],
  [/^club/, "history.html"],
];

/** @param {string} address */
const pathOf = (address) => new URL(address).pathname.slice(ROOT.length);
/** @param {string} path */
const standIn = (path) => STAND_INS.find(([pattern]) => pattern.test(path))?.[1] ?? "index.html";

/** All the files, or a failure that leaves the present version in place. */
async function install() {
  const assets = release.assets.map((name) => `${release.folder}/${name}`);
  const pages = await Promise.all(
    release.pages.map(async (name) => {
      const page = await fetch(name, { cache: "no-cache" });
      const text = await page.text();
      // A server's error page names the folder too.
      if (!page.ok || !text.includes(release.folder)) throw new Error(`${name} is not this version's`);
      // A new answer, since one that a host has redirected cannot open a page.
      return new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } });
    }),
  );
  const cache = await caches.open(CACHE);
  await cache.addAll(assets);
  await Promise.all(pages.map((page, index) => cache.put(release.pages[index], page)));
}

/** The version that was in use stays, for the pages still open on it. So does any later one, which may be installing. */
async function activate() {
  await (await caches.open(CACHE)).put(IN_USE, new Response());
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  for (const name of names.slice(0, names.indexOf(CACHE))) {
    const wasInUse = await (await caches.open(name)).delete(IN_USE);
    if (!wasInUse) await caches.delete(name);
  }
  await worker.clients.claim();
}

async function takeOverUnlessPlaying() {
  const open = await worker.clients.matchAll({ includeUncontrolled: true, type: "window" });
  const paths = open.map(({ url }) => pathOf(url));
  if (!paths.some((path) => [path, standIn(path)].includes("table.html"))) await worker.skipWaiting();
}

/** @param {string} name @param {Request} request */
async function keptPage(name, request) {
  return (await caches.match(name, { cacheName: CACHE })) ?? fetch(request);
}

/** A server's own page while it answers. A file that it makes may take as long as it needs. @param {Request} request */
async function serverPage(request) {
  const path = pathOf(request.url);
  const slow = /\.|^club\/./.test(path);
  const silence = new Promise((resolve) => slow || setTimeout(resolve, SERVER_PATIENCE_MS));
  const answer = await Promise.race([fetch(request).catch(() => null), silence]);
  const alive = answer instanceof Response && !GATEWAY_FAILURES.includes(answer.status);
  return alive ? answer : keptPage(standIn(path), request);
}

/** @param {Request} request @returns {Promise<Response> | undefined} nothing for what is not the app's */
function answer(request) {
  if (request.method !== "GET" || !request.url.startsWith(worker.registration.scope)) return;
  const path = pathOf(request.url) || (release.served ? "" : "index.html");
  if (path.startsWith("static/")) return caches.match(ROOT + path).then((kept) => kept ?? fetch(request));
  if (request.mode !== "navigate") return;
  if (release.pages.includes(path)) return keptPage(path, request);
  return release.served && !path.startsWith("api/") ? serverPage(request) : undefined;
}

worker.addEventListener("install", (event) => {
  // Where it can, the browser reads a page's hundred modules from the cache without waking this worker.
  const route = { condition: { urlPattern: `${release.folder}/*` }, source: { cacheName: CACHE } };
  Reflect.get(event, "addRoutes")?.call(event, route);
  event.waitUntil(install());
});
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) =>
  event.waitUntil(event.data === "claim" ? worker.clients.claim() : takeOverUnlessPlaying()),
);
worker.addEventListener("fetch", (event) => {
  const answered = answer(event.request);
  if (answered) event.respondWith(answered);
});
