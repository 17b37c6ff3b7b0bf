/** Make the game that was chosen, on the server or else on this phone, and go to it. */

import { postOnce } from "../../lib/api.ts";
import { _, botName } from "../../lib/i18n.ts";
import { isKept } from "../../lib/installing.ts";
import { remember } from "../../lib/memory.ts";
import { ownName } from "../../lib/names/state.ts";
import { startGame } from "../../lib/phone-games.ts";
import { PATIENCE_MS, serverOrPhone } from "../../lib/presence.ts";
import { Refusal, unreachable } from "../../lib/refusals.ts";
import { enterGame } from "../../lib/server-games.ts";
import { Task } from "../../lib/task.tsx";
import {
  choices,
  chosenKit,
  offer,
  offerLoaded,
  rememberChoices,
  settings,
  shippedLoaded,
  typedNames,
} from "./choices.ts";

export const starting = new Task();

async function kitToPlay() {
  await shippedLoaded;
  if (!chosenKit.value) await offerLoaded;
  if (!chosenKit.value) throw new Refusal("rules_gone", _("Choose a game."));
  return chosenKit.value;
}

/** Friends who are invited take their own seats, under their own names. */
function playersToSeat(inviting: boolean) {
  const names = typedNames.value;
  if (!inviting) return names.length ? names : [ownName() || _("Me")];
  if (!names.length)
    throw new Refusal("name_needed", _("Type your name first, so that the others know you."));
  return [names.includes(ownName()) ? ownName() : names[0]];
}

/** The page stays busy until it is left, or until the Back button shows it again. */
function goTo(address: string) {
  location.assign(address);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

export async function makeGame(inviting: boolean) {
  const kit = await kitToPlay();
  const { bots, dice } = choices.value;
  const players = playersToSeat(inviting);
  if (bots.length && dice === "real") {
    throw new Refusal(
      "needs_app_dice",
      _("A bot cannot throw real dice. Choose the app's dice to play against one."),
    );
  }
  remember("names", typedNames.value);
  rememberChoices();

  async function onServer() {
    const rules = offer.value.builtIn.includes(kit) ? kit.layout.name : kit.data.rules;
    const body = { ...settings.value, rules, players, bots, start: !inviting };
    const patience = isKept() ? PATIENCE_MS : undefined;
    const { id, token } = await postOnce<{ id: string; token: string }>("/api/games", body, null, patience);
    return enterGame(id, token);
  }

  async function onPhone() {
    if (inviting) throw unreachable();
    const named = bots.map((level) => ({ level, name: botName(level) }));
    return startGame(kit, { players, bots: named, settings: settings.value });
  }

  await goTo(await serverOrPhone(onServer, onPhone));
}
