/** The names that this phone knows. */

import { computed } from "@preact/signals";
import { fold } from "../../engine/rules/text.js";
import { UNNAMED } from "../history/games.ts";
import { games, useHistory } from "../history/state.ts";
import { recall } from "../memory.ts";
import { ownName, presentName } from "./state.ts";

/** One spelling of each name: the first. */
export function distinct(names: Iterable<string>) {
  const byKey = new Map<string, string>();
  for (const name of new Set(names)) if (name && !byKey.has(fold(name))) byKey.set(fold(name), name);
  return [...byKey.values()];
}

const known = computed(() => {
  const played = (games.value ?? []).flatMap(({ seats }) =>
    seats.flatMap(({ name, bot }) => (bot ? [] : name)),
  );
  const lastTyped = recall<string[]>("names", []).map(presentName);
  return distinct([ownName(), ...lastTyped, ...played]).filter((name) => !UNNAMED.includes(name));
});

/** Hers first, then the others from the latest game back. */
export function useKnownNames() {
  useHistory();
  return known.value;
}
