/** Two names that are one person. Games keep the names that were typed, so a merge can always be undone. */

import { fold } from "../../engine/rules/text.js";

/** The last word on one name: whose other name it is, or null if it is a person of her own. */
export interface Merge {
  name: string;
  into: string | null;
  at: number;
}

export interface Person {
  /** The name that she goes by now. */
  name: string;
  /** Equal for all her names. */
  key: string;
  /** When a merge or a separation last changed what this name stands for; 0 if none has. */
  renamed_at: number;
}

/** The later word on each name, oldest first. */
export function combined(...lists: Merge[][]): Merge[] {
  const inOrder = lists.flat().sort((one, other) => one.at - other.at);
  const latest = new Map(inOrder.map((merge) => [fold(merge.name), merge]));
  return inOrder.filter((merge) => latest.get(fold(merge.name)) === merge);
}

/** A change of case or accents leads to no other name. */
function leadsOn(merge: Merge): merge is Merge & { into: string } {
  return merge.into !== null && fold(merge.into) !== fold(merge.name);
}

/** Gives the person behind a name. Of merges that go round in a circle, the latest stand. */
export function peopleBy(merges: Merge[]): (name: string) => Person {
  const standing = new Map<string, Merge>();
  function follow(name: string): Person {
    const merge = standing.get(fold(name));
    if (!merge || !leadsOn(merge))
      return { name: merge?.into ?? name, key: fold(name), renamed_at: merge?.at ?? 0 };
    const person = follow(merge.into);
    return { ...person, renamed_at: Math.max(person.renamed_at, merge.at) };
  }
  for (const merge of combined(merges).reverse())
    if (!leadsOn(merge) || follow(merge.into).key !== fold(merge.name)) standing.set(fold(merge.name), merge);

  const found = new Map<string, Person>();
  return (name) => {
    const person = found.get(name) ?? follow(name);
    found.set(name, person);
    return person;
  };
}
