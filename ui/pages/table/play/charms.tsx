/** Gri-gris and taunts: bad faith at one tap, with no effect on the dice. */

import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import doll from "../../../icons/doll.svg";
import { _ } from "../../../lib/i18n.ts";
import { toast } from "../../../lib/toast.tsx";
import { useFacts } from "../drawing.tsx";
import { wants } from "../screen.ts";
import type { Charm } from "../state.ts";
import { table } from "../table.ts";
import { flash } from "./effects.tsx";
import { feel } from "./feedback.ts";

/** The server's own limit, past a burst of three. */
const REST_MS = 4000;
const BURST = 3;

const CHARMS: Record<string, [emoji: string, label: string, told: (values: { name: string }) => string]> = {
  doll: ["", _("Voodoo doll"), (values) => _("{name} sticks a pin in your doll. Ouch!", values)],
  cat: ["🐈‍⬛", _("Black cat"), (values) => _("{name} lets a black cat loose on your sheet.", values)],
  evil_eye: ["🧿", _("Evil eye"), (values) => _("{name} gives you the evil eye.", values)],
  snail: ["🐌", _("Snail"), (values) => _("{name} has seen faster snails.", values)],
  clover: ["🍀", _("Clover"), (values) => _("{name} wishes you luck. Suspicious.", values)],
  garlic: ["🧄", _("Garlic"), (values) => _("{name} wards off your luck with garlic.", values)],
};

/** They travel as gri-gris do, so each reader gets them in her own language. */
const TAUNTS: Record<string, string> = {
  t_slow: _("Any time this year?"),
  t_luck: _("All luck, no talent!"),
  t_bad_faith: _("These dice are loaded!"),
  t_struck: _("Lovely zero. Shall we frame it?"),
  t_bravo: _("Well played. It hurts to say so."),
  t_revenge: _("My revenge will be terrible."),
};

export const charmsOpen = signal(false);
let restedAt = 0;

const picture = (charm: string) => CHARMS[charm][0] || <img src={doll} alt="" />;

/** The rival being looked at, or else the one who is playing, or else the leader. */
export function rivalToCharm() {
  if (table.status !== "playing" || !wants("charms") || !table.mine.some((seat) => table.may("charm", seat)))
    return undefined;
  const rivals = table.state.seats.filter((seat) => !table.owns(seat) && !seat.left);
  rivals.sort((one, other) => other.total - one.total);
  return (
    rivals.find((seat) => seat === table.viewed) ?? rivals.find((seat) => table.isActive(seat)) ?? rivals[0]
  );
}

function land({ seat, target, charm }: Charm) {
  const { seats } = table.state;
  const [{ name }, rival] = [seats[seat], seats[target]];
  if (!wants("charms")) return;
  if (charm in TAUNTS) {
    toast(_("{name} to {rival}: “{words}”", { name, rival: rival.name, words: TAUNTS[charm] }), "taunt");
  } else if (charm in CHARMS && table.owns(rival)) {
    flash(<span class="charm landed">{picture(charm)}</span>);
    toast(CHARMS[charm][2]({ name }));
  } else if (charm in CHARMS) {
    flash(
      <span class="charm passing" style={{ "--x": (target + 0.5) / seats.length }}>
        {picture(charm)}
      </span>,
    );
  }
  if (table.owns(rival)) feel("charm");
}

function cast(charm: string) {
  const [rival, now] = [rivalToCharm(), performance.now()];
  if (!rival) return;
  if (restedAt - now > (BURST - 1) * REST_MS) return toast(_("The spirits need a moment's rest."));
  restedAt = Math.max(restedAt, now) + REST_MS;
  const sent = { seat: table.numberOf(table.mine[0]), target: table.numberOf(rival), charm };
  table.link.tell({ type: "charm", ...sent });
  land(sent);
}

export function Charms() {
  useLayoutEffect(
    () => table.on("charm", (sent) => table.owns(table.state.seats[sent.seat]) || land(sent)),
    [],
  );
  // The strip lies over the sheet, so it gives way as soon as there is something to play.
  useLayoutEffect(
    () =>
      table.on("turn", () => {
        charmsOpen.value = false;
      }),
    [],
  );
  const name = useFacts(() => charmsOpen.value && rivalToCharm()?.name);
  if (!name) return null;
  return (
    <section id="charms" aria-label={_("Gri-gris")}>
      <span class="name">{_("For {name}", { name })}</span>
      {Object.entries(CHARMS).map(([charm, [, label]]) => (
        <button type="button" value={charm} title={label} aria-label={label} onClick={() => cast(charm)}>
          {picture(charm)}
        </button>
      ))}
      {Object.entries(TAUNTS).map(([taunt, words]) => (
        <button type="button" class="taunt" value={taunt} onClick={() => cast(taunt)}>
          {words}
        </button>
      ))}
    </section>
  );
}
