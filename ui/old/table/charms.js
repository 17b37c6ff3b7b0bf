/** Gri-gris and taunts: bad faith at one tap, with no effect on the dice. */

import { button, element, find, setAttributes, setText } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { asset } from "../shared/places.js";
import { toast } from "../shared/toast.js";
import { flash } from "./effects.js";
import { feel, wants } from "./feedback.js";

/** @import { Table } from "./table.js" */

/** The server's own limit, past a burst of three. */
const REST_MS = 4000;
const BURST = 3;

/** @type {Record<string, {emoji?: string, label: string, told: (values: {name: string}) => string}>} */
const CHARMS = {
  doll: { label: _("Voodoo doll"), told: (values) => _("{name} sticks a pin in your doll. Ouch!", values) },
  cat: {
    emoji: "🐈‍⬛",
    label: _("Black cat"),
    told: (values) => _("{name} lets a black cat loose on your sheet.", values),
  },
  evil_eye: {
    emoji: "🧿",
    label: _("Evil eye"),
    told: (values) => _("{name} gives you the evil eye.", values),
  },
  snail: { emoji: "🐌", label: _("Snail"), told: (values) => _("{name} has seen faster snails.", values) },
  clover: {
    emoji: "🍀",
    label: _("Clover"),
    told: (values) => _("{name} wishes you luck. Suspicious.", values),
  },
  garlic: {
    emoji: "🧄",
    label: _("Garlic"),
    told: (values) => _("{name} wards off your luck with garlic.", values),
  },
};

/** They travel as gri-gris do, so each reader gets them in her own language. @type {Record<string, string>} */
const TAUNTS = {
  t_slow: _("Any time this year?"),
  t_luck: _("All luck, no talent!"),
  t_bad_faith: _("These dice are loaded!"),
  t_struck: _("Lovely zero. Shall we frame it?"),
  t_bravo: _("Well played. It hurts to say so."),
  t_revenge: _("My revenge will be terrible."),
};

/** @param {string} charm */
function picture(charm) {
  return CHARMS[charm].emoji ?? element("img", { src: asset("icons/doll.svg"), alt: "" });
}

/** The rival being looked at, or else the one who is playing, or else the leader. @param {Table} table */
function victim(table) {
  const rivals = table.state.seats
    .filter((seat) => !table.owns(seat) && !seat.left)
    .sort((a, b) => b.total - a.total);
  return (
    rivals.find((seat) => seat === table.viewed) ??
    rivals.find((seat) => table.isActive(seat)) ??
    rivals.at(0)
  );
}

/** @param {Table} table @param {{seat: number, target: number, charm: string}} sent */
function land(table, { seat, target, charm }) {
  const { seats } = table.state;
  if (!wants("charms") || !(charm in CHARMS || charm in TAUNTS)) return;
  if (charm in TAUNTS) {
    const values = { name: seats[seat].name, rival: seats[target].name, words: TAUNTS[charm] };
    toast(_("{name} to {rival}: “{words}”", values), "taunt");
    if (table.owns(seats[target])) feel("charm");
  } else if (table.owns(seats[target])) {
    flash(element("span", { class: "charm landed" }, picture(charm)));
    toast(CHARMS[charm].told({ name: seats[seat].name }));
    feel("charm");
  } else {
    const tab = find("#players").children[target].getBoundingClientRect();
    flash(element("span", { class: "charm passing" }, picture(charm)), { x: tab.left + tab.width / 2 });
  }
}

/** @param {Table} table */
export function mountCharms(table) {
  const opener = find("#charm");
  const strip = find("#charms");
  let open = false;
  let restedAt = 0;

  /** @param {string} charm */
  function cast(charm) {
    const [target, now] = [victim(table), performance.now()];
    if (!target) return;
    if (restedAt - now > (BURST - 1) * REST_MS) return toast(_("The spirits need a moment's rest."));
    restedAt = Math.max(restedAt, now) + REST_MS;
    const sent = { seat: table.numberOf(table.mine[0]), target: table.numberOf(target), charm };
    table.link.tell({ type: "charm", ...sent });
    land(table, sent);
  }

  for (const [charm, { label }] of Object.entries(CHARMS)) {
    strip.append(
      button(
        { class: null, value: charm, title: label, "aria-label": label },
        () => cast(charm),
        picture(charm),
      ),
    );
  }
  for (const [taunt, words] of Object.entries(TAUNTS))
    strip.append(button({ class: "taunt", value: taunt }, () => cast(taunt), words));
  opener.addEventListener("click", () => {
    open = strip.hidden === true;
    table.changed();
  });

  table.on("charm", (sent) => table.owns(table.state.seats[sent.seat]) || land(table, sent));
  // The strip lies over the sheet, so it gives way as soon as there is something to play.
  table.on("turn", () => {
    if (!open) return;
    open = false;
    table.changed();
  });
  table.on("change", () => {
    const offered = table.mine.some((seat) => table.may("charm", seat)) && wants("charms");
    const target = offered && table.state.status === "playing" ? victim(table) : undefined;
    setAttributes(opener, { hidden: !target, "aria-expanded": String(open) });
    setAttributes(strip, { hidden: !target || !open });
    setText(find(".name", strip), target ? _("For {name}", { name: target.name }) : "");
  });
}
