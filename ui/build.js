/** Bundle the app into the folder that is given, or into the package's. `yam.web.assets` reads the result. */

import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildManual } from "./build-manual.js";

const UI = fileURLToPath(new URL(".", import.meta.url));
const OUT = resolve(process.argv[2] ?? join(UI, "../src/yam/web/dist"));
const MESSAGE = /\b(?:_|ngettext)\(\s*("(?:[^"\\\n]|\\.)*")/g;
const REFUSAL_CODE = /"([a-z]+(?:_[a-z]+)+|paused|unreachable)"/g;

const SOLVER_SOURCES = readdirSync(join(UI, "solver")).map((name) => `solver/${name}`);

const COMMON = {
  absWorkingDir: UI,
  outdir: OUT,
  bundle: true,
  minify: true,
  charset: "utf8",
  target: ["es2022", "safari15"],
  supported: { destructuring: true },
  jsx: "automatic",
  jsxImportSource: "preact",
  loader: { ".svg": "dataurl", ".png": "dataurl" },
  legalComments: "eof",
  logLevel: "warning",
};

/** The messages and the refusals that a bundle's sources name. */
function wordsOf(bundle) {
  const sources = Object.keys(bundle.inputs).filter((path) => !path.includes("node_modules"));
  // The solver refuses from its worker, which is a bundle of its own.
  if (sources.includes("solver/thinker.js")) sources.push(...SOLVER_SOURCES);
  const code = sources.map((path) => readFileSync(join(UI, path), "utf8")).join("\n");
  const found = (pattern) => [...new Set(Array.from(code.matchAll(pattern), (match) => match[1]))].sort();
  return { messages: found(MESSAGE).map((literal) => JSON.parse(literal)), refusals: found(REFUSAL_CODE) };
}

/**
 * Each page is one script. What it imports later is in there too, and only runs later. Shared chunks would come
 * to dozens of tiny files a page, which cost a phone more time than their bytes save.
 */
/** A browser compiles a plain script once, when the service worker stores it, but a module at each launch. */
const PLAIN_SCRIPT = {
  format: "iife",
  banner: { js: '"use strict";const yamScript=document.currentScript.src;' },
  define: { "import.meta.url": "yamScript" },
};

async function buildPages() {
  const entries = readdirSync(join(UI, "pages")).map((name) => [name, `pages/${name}/main.tsx`]);
  const entryPoints = Object.fromEntries(entries.filter(([, entry]) => existsSync(join(UI, entry))));
  const { metafile } = await build({ ...COMMON, ...PLAIN_SCRIPT, entryPoints, metafile: true });
  const bundles = Object.values(metafile.outputs).filter(({ entryPoint }) => entryPoint);
  const pages = bundles.map((bundle) => [bundle.entryPoint.split("/")[1], wordsOf(bundle)]);
  writeFileSync(join(OUT, "pages.json"), JSON.stringify(Object.fromEntries(pages)));
}

rmSync(OUT, { recursive: true, force: true });
await buildPages();
buildManual(join(UI, "../docs/players"), join(OUT, "manual"));
await build({
  ...COMMON,
  entryPoints: {
    base: "lib/styles/all.css",
    start: "start.ts",
    "service-worker": "service-worker.ts",
    worker: "solver/worker.js",
  },
});
for (const icon of ["yam.svg", "yam-192.png", "yam-512.png"]) {
  cpSync(join(UI, "icons", icon), join(OUT, "icons", icon));
}
