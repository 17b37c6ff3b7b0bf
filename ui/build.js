/** Bundle the app into the folder that is given, or into the package's. `yam.web.assets` reads the result. */

import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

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

/** An output, and all that it imports in one of these ways. */
function reachedFrom(outputs, first, kinds) {
  const reached = new Set([first]);
  for (const path of reached) {
    for (const imported of outputs[path].imports)
      if (kinds.includes(imported.kind)) reached.add(imported.path);
  }
  return [...reached];
}

/** The files that a page starts with, and the messages and refusals that its sources name. */
function describePage(outputs, entry) {
  const nameOf = (path) => relative(OUT, resolve(UI, path)).replaceAll("\\", "/");
  const sources = reachedFrom(outputs, entry, ["import-statement", "dynamic-import"])
    .flatMap((path) => Object.keys(outputs[path].inputs))
    .filter((path) => !path.includes("node_modules"));
  // The solver refuses from its worker, which is a bundle of its own.
  if (sources.includes("solver/thinker.js")) sources.push(...SOLVER_SOURCES);
  const code = sources.map((path) => readFileSync(join(UI, path), "utf8")).join("\n");
  const found = (pattern) => [...new Set(Array.from(code.matchAll(pattern), (match) => match[1]))].sort();
  const { cssBundle } = outputs[entry];
  return {
    scripts: reachedFrom(outputs, entry, ["import-statement"]).map(nameOf),
    styles: ["base.css", ...(cssBundle ? [nameOf(cssBundle)] : [])],
    messages: found(MESSAGE).map((literal) => JSON.parse(literal)),
    refusals: found(REFUSAL_CODE),
  };
}

async function buildPages() {
  const names = readdirSync(join(UI, "pages")).filter((name) =>
    existsSync(join(UI, "pages", name, "main.tsx")),
  );
  const { metafile } = await build({
    ...COMMON,
    entryPoints: Object.fromEntries(names.map((name) => [name, `pages/${name}/main.tsx`])),
    format: "esm",
    splitting: true,
    chunkNames: "[name]-[hash]",
    metafile: true,
  });
  const { outputs } = metafile;
  const entryOf = (name) =>
    Object.keys(outputs).find((path) => outputs[path].entryPoint === `pages/${name}/main.tsx`);
  const pages = Object.fromEntries(names.map((name) => [name, describePage(outputs, entryOf(name))]));
  // A page's styles include those of the parts that it loads later, so these need no file of their own.
  const linked = Object.values(pages).flatMap((page) => page.styles);
  for (const name of readdirSync(OUT))
    if (name.endsWith(".css") && !linked.includes(name)) rmSync(join(OUT, name));
  writeFileSync(join(OUT, "pages.json"), JSON.stringify(pages));
}

async function buildOldPages() {
  const templates = join(UI, "../src/yam/web/templates");
  if (!existsSync(templates) || !existsSync(join(UI, "old"))) return;
  const named = readdirSync(templates, { recursive: true })
    .filter((name) => name.endsWith(".html"))
    .flatMap((name) => [...readFileSync(join(templates, name), "utf8").matchAll(/module\("([^"]+)\.js"/g)]);
  const entryPoints = Object.fromEntries(named.map(([, name]) => [name.replace("/", "-"), `old/${name}.js`]));
  entryPoints.worker = "solver/worker.js";
  await build({ ...COMMON, entryPoints, outdir: join(OUT, "js"), format: "esm", splitting: true });
  cpSync(join(UI, "old/css"), join(OUT, "css"), { recursive: true });
}

rmSync(OUT, { recursive: true, force: true });
await buildPages();
await build({
  ...COMMON,
  entryPoints: {
    base: "lib/styles/all.css",
    start: "start.ts",
    "service-worker": "service-worker.ts",
    worker: "solver/worker.js",
  },
});
await buildOldPages();
for (const icon of ["yam.svg", "yam-192.png", "yam-512.png", "sprite.svg", "doll.svg"]) {
  cpSync(join(UI, "icons", icon), join(OUT, "icons", icon));
}
