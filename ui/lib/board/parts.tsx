/** Small pieces that the board's cards share. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { _ } from "../i18n.ts";

/** Draws a player's name, as a way to her card if there is one. */
export type NameOf = (name: string) => ComponentChildren;

export function Names({ names }: { names: string[] }) {
  return (
    <>
      {names.map((name, at) => (
        <>
          {at > 0 && ", "}
          <bdi>{name}</bdi>
        </>
      ))}
    </>
  );
}

/** The first items of a long list, and a button that shows the others. */
export function useFirst<Item>(items: Item[], most: number): [Item[], ComponentChildren] {
  const whole = useSignal(false);
  if (whole.value || items.length <= most) return [items, null];
  const showAll = () => {
    whole.value = true;
  };
  return [
    items.slice(0, most),
    <button type="button" class="button show-all" onClick={showAll}>
      {_("Show all {count}", { count: items.length })}
    </button>,
  ];
}

export function nothingCounts(hasOtherPeriods: boolean): string {
  return hasOtherPeriods
    ? _("No game counts in this period.")
    : _("No game counts yet: challenges, abandoned games and games with hints do not.");
}
