/** How the table lies on this screen, and what she prefers. */

import { computed, signal } from "@preact/signals";
import { recall, remember } from "../../lib/memory.ts";
import { table } from "./table.ts";

const USUAL = { sound: true, vibration: true, charms: true, large_text: false };
export type Preference = keyof typeof USUAL;

const chosen = signal(
  Object.fromEntries(Object.entries(USUAL).map(([name, usual]) => [name, recall(name, usual)])),
);

export function wants(name: Preference) {
  return chosen.value[name];
}

export function prefer(name: Preference, wanted: boolean) {
  remember(name, wanted);
  chosen.value = { ...chosen.value, [name]: wanted };
}

const WIDE = { width: 760, height: 560, tvHeight: 440 };
/** A grid's line, and all else that it shares a screen with: its names and bonus, the bar and the dice. */
const GRID = { line: 26, rest: 164 };

export const size = signal({ width: innerWidth, height: innerHeight });
addEventListener("resize", () => {
  size.value = { width: innerWidth, height: innerHeight };
});

/**
 * One-column rules make a `grid`, unless the screen is too short for it. Otherwise a wide screen shows `all` the
 * sheets, and a phone `one` at a time.
 */
export const layout = computed(() => {
  const { width, height } = size.value;
  const { columns, rows } = table.kit.layout;
  const wide = width >= WIDE.width && height >= (table.link.id ? WIDE.height : WIDE.tvHeight);
  const roomy = wide || table.over || height >= GRID.line * rows.length + GRID.rest;
  if (columns.length === 1 && roomy) return "grid";
  return wide || table.over ? "all" : "one";
});
