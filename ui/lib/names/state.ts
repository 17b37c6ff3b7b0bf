/** Whose phone this is, and which names are one person. */

import { computed, signal } from "@preact/signals";
import { Fields } from "../../engine/rules/fields.js";
import { fold } from "../../engine/rules/text.js";
import { MAX_NAME } from "../limits.ts";
import { recall, remember } from "../memory.ts";
import { combined, type Merge, peopleBy } from "./merges.ts";
import { nearName } from "./near.ts";

const MOST_MERGES = 5000;

/** As she gave it; empty until then. */
export const owner = signal(recall("me", ""));
export const merges = signal(recall<Merge[]>("merged_names", []));
export const personOf = computed(() => peopleBy(merges.value));

/** The name that a person goes by now. */
export const presentName = (name: string) => personOf.value(name).name;

/** Empty until she has said whose phone this is. */
export const ownName = () => owner.value && presentName(owner.value);

export function setOwnName(name: string) {
  remember("me", name);
  owner.value = name;
}

function addMerges(more: Merge[]) {
  const all = combined(recall<Merge[]>("merged_names", []), more);
  remember("merged_names", all);
  merges.value = all;
}

/** A later word must win, even on a phone whose clock has been put back. */
const now = () => Math.max(Date.now(), (merges.peek().at(-1)?.at ?? 0) + 1);

export const mergeNames = (name: string, into: string) => addMerges([{ name, into, at: now() }]);

/** This name is a person of her own: it leaves any merge, and is queried no more. */
export const separateName = (name: string) => addMerges([{ name, into: null, at: now() }]);

/** A seat has been renamed: the next table is not offered the old name. */
export function noteRename(old: string, name: string) {
  const names = recall<string[]>("names", []);
  const isOld = (other: string) => fold(other) === fold(old);
  const isRespelt = isOld(name);
  if (isRespelt || !names.some((other) => fold(other) === fold(name))) {
    remember(
      "names",
      names.map((other) => (isOld(other) ? name : other)),
    );
  }
  if (isOld(owner.peek()) && (isRespelt || nearName(name, [old]))) setOwnName(name);
}

export const namesToSave = () => ({ owner: owner.peek(), merges: merges.peek() });

/** A phone that knows whose it is stays hers, whoever's backup it opens. */
export function restoreNames(saved: unknown) {
  const fields = new Fields(saved, "names");
  const restored = fields.tables("merges", 0, MOST_MERGES).map((merge) => ({
    name: merge.text("name", MAX_NAME),
    into: merge.has("into") ? merge.text("into", MAX_NAME) : null,
    at: merge.integer("at", 0, Date.UTC(3000, 0, 1)),
  }));
  addMerges(restored);
  if (!owner.peek() && fields.value("owner", "")) setOwnName(fields.text("owner", MAX_NAME));
}

// Another tab may have changed them.
globalThis.addEventListener?.("storage", ({ key }) => {
  if (key === "yam.me") owner.value = recall("me", "");
  if (key === "yam.merged_names") merges.value = recall<Merge[]>("merged_names", []);
});
