/** Where the app's files and pages are. */

/** @param {string} path such as `icons/sprite.svg` */
export function asset(path) {
  return new URL(`../../${path}`, import.meta.url).href;
}

/** @param {string} name such as `rules`; empty for the home page @param {Record<string, string>} [query] */
export function pageAddress(name, query) {
  return `/${name}${query ? `?${new URLSearchParams(query)}` : ""}`;
}
