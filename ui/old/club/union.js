/** The two clubs of a union, as the server describes them. */

import { element } from "../shared/dom.js";

/** @typedef {{id: string, name: string, details: string}} Described */
/** @typedef {{offered: Described, own: Described, obstacle: string | null}} Union */

/** @param {Described} club */
export function described({ name, details }) {
  return [element("b", {}, name), element("br"), details];
}
