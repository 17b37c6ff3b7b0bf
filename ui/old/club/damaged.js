/** Deleting a game that can no longer be read. */

import { request } from "../shared/api.js";
import { findAll } from "../shared/dom.js";
import { showRefusal } from "../shared/toast.js";
import { askFirst } from "./actions.js";

for (const button of findAll("[data-damaged]")) {
  askFirst(button, "#deleting-damaged", () => {
    const path = `/club/games/${button.dataset.damaged}`;
    request(path, { method: "DELETE" }).then(() => location.reload(), showRefusal);
  });
}
