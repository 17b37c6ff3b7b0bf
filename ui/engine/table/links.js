/** A finished challenge, short enough for a message. docs/programmers/formats.md gives the form. */

import { POSITIONS } from "../rules/dice.js";
import { Refused, asRefusal } from "../rules/errors.js";
import { RuleSet } from "../rules/ruleset.js";
import { lengthOf } from "../rules/text.js";
import { commitmentTo } from "./fair.js";
import { Game } from "./game.js";

/** @import { Kit } from "../rules/ruleset.js" */
/** @import { Command } from "./verbs.js" */

const VERSION = "1";
const MAX_MESSAGE = 4000;
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const LINK = /(?:^|#|%23)(\d{1,4}\.[\w.-]*)/g;
const CHECK_DIGITS = 8;
/** A bit for each die that is thrown again. */
const ALL_DICE = 0b11111;

/** What follows the `#` in the link of a finished challenge. @param {Game} game with all its entries */
export function fragmentOf(game) {
  const { rules, seed, retry, status, seats } = game.table;
  if (!seed || status !== "finished") throw new Refused("link_needs_challenge");
  const bytes = String.fromCharCode(...new TextEncoder().encode(seats[0].name));
  const name = btoa(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const body = [VERSION, rules.name, seed, name, retry ? "2" : "1", turnsOf(game)].join(".");
  return `${body}.${checkOf(body)}`;
}

/**
 * The game of the link in this text, once each of its moves has been played again.
 * @param {string} text @param {Kit[]} builtIn
 */
export function replayLink(text, builtIn) {
  if (text.length > 2 * MAX_MESSAGE || lengthOf(text) > MAX_MESSAGE)
    throw new Refused("link_too_long", { most: MAX_MESSAGE });
  // A message ends with its link, and a sentence with a full stop.
  const fragment = [...text.replace(/^[ \t\r\n]+/, "").matchAll(LINK)].at(-1)?.[1].replace(/\.+$/, "");
  if (!fragment) throw new Refused("not_a_challenge_link");
  const fields = fragment.split(".");
  if (fields.pop() !== checkOf(fields.join("."))) throw new Refused("link_damaged");
  const [version, rules, seed = "", name = "", attempt, turns = ""] = fields;
  const kit = builtIn.find(({ layout }) => layout.name === rules);
  if (version !== VERSION || (rules !== undefined && !kit)) throw new Refused("link_newer");
  try {
    if (!kit) throw new Refused("link_damaged");
    let game = Game.challenge(
      new RuleSet(kit),
      { seed, name: textOf(name), retry: attempt !== "1" },
      0,
      "link",
    );
    for (const command of commandsOf(game.table.rules, turns)) game = playAlone(game, command);
    // A game has one link, so whatever else was read leniently is refused here.
    if (fragmentOf(game) === fragment) return game;
  } catch (error) {
    asRefusal(error);
  }
  throw new Refused("link_damaged");
}

/** A move of a challenge's one seat, by default at no particular time. @param {Game} game @param {Command} command */
export function playAlone(game, command, at = 0) {
  return game.play({ ...command, seat: 0, step: game.table.seats[0].step }, at);
}

/** The sheet has the boxes in the order of play, where they ended up. @param {Game} game */
function turnsOf({ table: { rules, seats }, entries }) {
  const boxes = Object.keys(seats[0].position.sheet.written).map((name) => rules.box(name).index);
  let [text, throws, announced] = ["", /** @type {number[]} */ ([]), 0];
  for (const { type, hold } of entries) {
    if (type === "throw")
      throws.push(POSITIONS.reduce((bits, at) => bits ^ (hold.includes(at) << at), ALL_DICE));
    if (type === "announce") announced = 1;
    if (type !== "write") continue;
    const [, second = 0, third = 0] = throws;
    const turn = (second << 13) | (third << 8) | (announced << 7) | boxes[text.length / 3];
    text += [12, 6, 0].map((shift) => DIGITS[(turn >> shift) & 63]).join("");
    [throws, announced] = [[], 0];
  }
  return text;
}

/** @param {RuleSet} rules @param {string} turns @returns {Generator<Command>} */
function* commandsOf(rules, turns) {
  for (const digits of turns.match(/.../g) ?? []) {
    const turn = [...digits].reduce((bits, digit) => (bits << 6) | DIGITS.indexOf(digit), 0);
    const box = rules.boxes[turn & 127]?.name;
    yield { do: "throw" };
    if ((turn >> 7) & 1) yield { do: "announce", box };
    for (const thrown of [turn >> 13, (turn >> 8) & ALL_DICE].filter(Boolean))
      yield { do: "throw", hold: POSITIONS.filter((at) => !((thrown >> at) & 1)) };
    yield { do: "write", box };
  }
}

/** @param {string} encoded */
function textOf(encoded) {
  if (encoded.length % 4 === 1) throw new Refused("link_damaged");
  const bytes = atob(encoded.replaceAll("-", "+").replaceAll("_", "/"));
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(Uint8Array.from(bytes, (c) => c.charCodeAt(0)));
}

/** @param {string} body */
const checkOf = (body) => commitmentTo(body).slice(0, CHECK_DIGITS);
