/** The challenges' page: a friend's invitation if the address holds one, and else her own challenges. */

import { fragmentOf, replayLink } from "../../engine/table/links.js";
import { phonesGames, theStore } from "../phone/games.js";
import { randomId } from "../shared/api.js";
import { element, find, onSubmit, setText } from "../shared/dom.js";
import { _, botName, language, ngettext, number } from "../shared/i18n.js";
import { ownName, rememberOwnName } from "../shared/memory.js";
import { builtInKits } from "../shared/offer.js";
import { pageAddress } from "../shared/places.js";
import { reportIn } from "../shared/refusals.js";
import { mainTry, triesAt } from "./days.js";
import { noteFriend, notesOn } from "./notes.js";
import { placeIn, tryAt } from "./start.js";
import { points, titleOf } from "./words.js";

/** @import { Summary } from "../../engine/store.js" */
/** @import { Challenge } from "./days.js" */

const MOST_LISTED = 30;
const SEED_DIGITS = 10;
const kits = await builtInKits();
/** @type {HTMLInputElement} */
const nameField = find("#invitation input");
/** @type {HTMLInputElement} */
const linkField = find("#paste input");
/** @type {HTMLSelectElement} */
const ruleSets = find("#fresh select");
/** @type {Challenge | undefined} */
let invitedTo;
let invitation = "";

/** @param {() => Promise<unknown>} work */
const perform = (work) => reportIn(find("#refusal"), work);

/** Her friend's sheet stays hidden until she has her own. @param {string} text */
async function showInvitation(text) {
  const game = replayLink(text, kits);
  const { rules, seed, retry, seats } = game.table;
  const challenge = (invitedTo = { seed: seed ?? "", rules: rules.name });
  noteFriend(challenge, (invitation = fragmentOf(game)));
  const hers = mainTry(triesAt(await phonesGames(), challenge));
  if (hers?.status === "finished") return location.replace(await placeIn(challenge));
  const title = kits.find(({ layout }) => layout.name === rules.name)?.words[language].title;
  const turns = ngettext("{n} turn", "{n} turns", rules.boxes.length);
  setText(find("#invitation h2"), _("{name} challenges you!", { name: seats[0].name }));
  setText(find("#to-beat b"), points(seats[0].position.sheet.total));
  find("#terms").replaceChildren(titleOf(challenge), element("br"), `${title} · ${turns}`);
  find("#to-beat small").hidden = !retry;
  find("#spent").hidden = hers ? hers.status === "playing" && !hers.retry : !notesOn(challenge).tried;
  find("#invitation label").hidden = hers?.status === "playing";
  setText(find("#accept"), hers?.status === "playing" ? _("Resume") : _("Take up the challenge"));
  nameField.value ||= ownName();
  find("#invitation").hidden = false;
}

/** @param {Summary} game */
function line({ id, seed = "", rules, status, retry, seats: [{ total, turns }] }) {
  const { queen } = notesOn({ seed, rules });
  const details = [
    status === "finished" && points(total),
    status === "playing" && _("Turn {n}", { n: turns + 1 }),
    status === "abandoned" && _("Abandoned"),
    retry && _("not a first try"),
    status === "finished" && queen !== undefined && `${botName("queen")} ${number(queen)}`,
  ];
  const link = element(
    "a",
    { href: pageAddress("table", { game: id }) },
    element("span", { class: "name" }, titleOf({ seed, rules })),
    element("small", {}, details.filter(Boolean).join(" · ")),
  );
  return element("li", {}, link);
}

async function show() {
  find("#invitation").hidden = find("#own").hidden = true;
  try {
    if (location.hash) await showInvitation(location.hash);
  } finally {
    find("#own").hidden = !find("#invitation").hidden;
    const past = (await phonesGames()).filter(({ seed }) => seed).slice(0, MOST_LISTED);
    find("#past ul").replaceChildren(...past.map(line));
    find("#past").hidden = !past.length;
  }
}

async function accept() {
  if (!invitedTo) return;
  const name = nameField.value.trim();
  const address = await tryAt(invitedTo, name);
  if (name) rememberOwnName(name);
  // Where nothing can be stored, her friend's game comes along in the address.
  const friend = (await theStore()).lasting ? "" : `${address.includes("#") ? "&" : "#"}friend=${invitation}`;
  location.replace(address + friend);
}

async function startAfresh() {
  location.assign(await tryAt({ seed: randomId().slice(0, SEED_DIGITS), rules: ruleSets.value }));
}

async function openPasted() {
  location.hash = fragmentOf(replayLink(linkField.value, kits));
  linkField.value = "";
}

onSubmit(find("#invitation"), () => perform(accept));
onSubmit(find("#fresh"), () => perform(startAfresh));
onSubmit(find("#paste"), () => perform(openPasted));
addEventListener("hashchange", () => perform(show));
addEventListener("pageshow", (event) => event.persisted && perform(show));
perform(show);
