/** Getting one's own seat back, and opening a seat's link on a phone that is playing. */

import { postOnce, request } from "../api.ts";
import { confirmed } from "../dialog.tsx";
import { _, listInWords } from "../i18n.ts";
import { worded } from "../refusals.ts";
import { toast } from "../toast.tsx";

/**
 * After `name_taken`: the token that will hold that seat once the table agrees.
 * If she says that it is not hers, the refusal stands.
 */
export async function askForOwnSeat(id: string, name: string, refusal: unknown) {
  if (worded(refusal).code !== "name_taken") throw refusal;
  const text = _("If that is you, on another phone, the table can give you your seat back.");
  const title = _("{name} is at this table already", { name: name.trim() });
  if (!(await confirmed(title, text, _("It is me")))) throw refusal;
  return (await postOnce<{ token: string }>(`/api/games/${id}/knocks`, { name, own_seat: true })).token;
}

/** The token to play with, when a link brings one to a phone that has its `own`. */
export async function tokenAfterLink(id: string, own: string, linked: string) {
  const ask = (take: boolean) =>
    request<{ names: string[] }>(`/api/games/${id}/seat-link`, { body: { token: linked, take }, token: own });
  try {
    const names = listInWords((await ask(false)).names);
    const text = _("This phone has a seat already, and keeps it. The other phone loses this one.");
    if (!names) toast(_("This link is out of date. You keep your seat."));
    else if (await confirmed(_("Play for {names} on this phone too?", { names }), text, _("Take the seat"))) {
      await ask(true);
    }
  } catch (error) {
    const { code, message } = worded(error);
    if (code === "bad_token") return linked;
    toast(message, "error");
  }
  return own;
}
