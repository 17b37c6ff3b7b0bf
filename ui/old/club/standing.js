/** On the home page and the club's: say that this device was shut out, or ask whether it had a club. */

import { isAlone } from "../phone/presence.js";
import { request } from "../shared/api.js";
import { recall } from "../shared/memory.js";
import { ignoreRefusal } from "../shared/refusals.js";
import { toast } from "../shared/toast.js";
import { clubQuestion, shutOutNews } from "./question.js";

async function ask() {
  const standing = await request("/club/standing", { body: {} });
  const newGame = document.querySelector("#new-game");
  // At home, a device with no club has nothing to decide until it has games to put in one.
  const waiting = !standing.member && Boolean(recall("unsent", false));
  const matters = !newGame || standing.member || standing.shut_out || standing.private || waiting;
  if (!standing.unsure || !matters) return;
  const head = waiting && document.querySelector(".club-head");
  // Below, so that nothing moves under her finger, unless the page is wrong for lack of her games.
  if (head) head.after(clubQuestion(standing, () => location.reload()));
  else (newGame ?? document.querySelector("main > script:last-of-type"))?.after(clubQuestion(standing));
  if (standing.shut_out && !standing.member) toast(shutOutNews(), "error");
}

if (!isAlone()) ask().catch(ignoreRefusal);
