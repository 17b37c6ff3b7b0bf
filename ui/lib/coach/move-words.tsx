/** The solver's moves in words, with their price. */

import type { Advice, Option } from "../../solver/types.js";
import { calledBox, theBox } from "../box-names.ts";
import { Dice } from "../dice.tsx";
import { _, number, percent } from "../i18n.ts";
import type { Kit } from "../kit.ts";
import { pageAddress } from "../places.ts";
import { keepKit } from "./kits.ts";
import { type Position, positionOf, VISIBLE_COST } from "./moves.ts";

export function describeWrite(kit: Kit, name: string, points: number) {
  const box = theBox(kit, name);
  return points ? _("Write {box} ({points})", { points, box }) : _("Strike {box}", { box });
}

export function MoveName({ kit, move }: { kit: Kit; move: Option }) {
  if ("write" in move) return describeWrite(kit, move.write, move.points);
  if ("announce" in move) return _("Announce {box}", { box: calledBox(kit, move.announce) });
  if (!move.keep.length) return _("Rethrow all five dice");
  return (
    <>
      {_("Keep")} <Dice faces={move.keep} />
    </>
  );
}

/** Its chance, if there is a target or a rival; otherwise what it loses. Rough figures put no price on a move. */
export function price(option: Option, { options: [best], approximate }: Advice) {
  if (approximate) return "";
  if (option.chance !== undefined) return percent(option.chance);
  if (option === best) return _("Best");
  const cost = best.expected - option.expected;
  return number(-cost, cost && cost < VISIBLE_COST ? 2 : 1);
}

export function methodNote(exact: boolean) {
  return exact
    ? _("These values are exact.")
    : _("These values are close estimates. They become exact in the last turns.");
}

/** What the figures beside the moves mean, and how far to trust them. */
export function adviceNote({ exact, approximate, options: [best] }: Advice, target?: number | null) {
  if (approximate) return _("The coach has not learnt these rules yet: this order is only her guess.");
  if (best.chance === undefined) {
    const total = number(best.expected, 1);
    return `${_("Expected final total: {total}. Beside each other choice is what it costs.", { total })} ${methodNote(exact)}`;
  }
  const meaning =
    typeof target === "number"
      ? _("Beside each choice is your chance of finishing on {target} or more.", { target })
      : _("Beside each choice is your chance of winning.");
  const estimates = _("These chances are estimates. That of a target becomes exact in the last six turns.");
  return `${meaning} ${exact ? methodNote(exact) : estimates}`;
}

export function describeMoment(kit: Kit, at: { turn: number; throw: number; announced?: string | null }) {
  const when = _("Turn {turn}, throw {throw}", { turn: at.turn, throw: at.throw });
  return at.announced ? `${when} · ${_("announced: {box}", { box: calledBox(kit, at.announced) })}` : when;
}

interface LineProps {
  kit: Kit;
  label: string;
  move: Option;
  why?: string;
  isBest?: boolean;
}

/** A move, and under it why. */
export function MoveLine({ kit, label, move, why, isBest }: LineProps) {
  return (
    <span class="move">
      <small>{label}</small>{" "}
      <span class={isBest ? "gain" : undefined}>
        <MoveName kit={kit} move={move} />
      </span>{" "}
      {why && <small class="why">{why}</small>}
    </span>
  );
}

export function AdviserLink({ kit, position }: { kit: Kit; position: Position }) {
  const carried = { rules: kit.layout.fingerprint, position: JSON.stringify(positionOf(position)) };
  const keep = () => keepKit(kit);
  return (
    <a
      class="button to-adviser"
      href={`${pageAddress("adviser")}#${new URLSearchParams(carried)}`}
      onClick={keep}
      onAuxClick={keep}
      onContextMenu={keep}
    >
      {_("Open in the adviser")}
    </a>
  );
}
