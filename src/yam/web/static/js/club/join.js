/** Opening a secret link. Its key is in the fragment, which only this script can read. */

import { request } from "../shared/api.js";
import { element, find } from "../shared/dom.js";
import { attempt } from "./actions.js";

const key = new URLSearchParams(location.hash.slice(1)).get("key")?.match(/^[\w-]{1,100}/)?.[0] ?? "";

/** @param {boolean} agreed whether she has agreed to leave the club that she has */
function join(agreed) {
  return attempt(find("#joining"), async () => {
    const answer = await request("/club/join", { body: { key, switch: agreed } });
    if (answer.joined) return location.replace("/club");
    for (const side of ["offered", "own"]) {
      find(`#${side}`).replaceChildren(element("b", {}, answer[side].name), element("br"), answer[side].details);
    }
    find("#choice").hidden = false;
  });
}

find("#switch").addEventListener("click", () => join(true));
addEventListener("hashchange", () => location.reload());
join(false);
