/** A past game: editing and deleting it. */

import { request } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { recallGame, rememberGame } from "../shared/memory.js";
import { ignoreRefusal } from "../shared/refusals.js";
import { showRefusal } from "../shared/toast.js";
import { askFirst } from "./actions.js";

const id = find("#result").dataset.game ?? "";
const { token } = recallGame(id);
const button = find("#delete");

// Whether the token is the host's is for the server to say.
if (token && button.hidden) {
  request(`/club/games/${id}/deletable`, { token }).then(() => (button.hidden = false), ignoreRefusal);
}

// A corrected game has a new address, so Back must not lead to this one.
/** @type {HTMLAnchorElement | null} */
const edit = document.querySelector("#edit");
edit?.addEventListener("click", (event) => {
  event.preventDefault();
  location.replace(edit.href);
});

askFirst(button, "#deleting", async () => {
  try {
    await request(`/club/games/${id}`, { method: "DELETE", token });
  } catch (error) {
    return showRefusal(error);
  }
  if (token) rememberGame(id, { closed: true });
  location.replace("/club/history");
});
