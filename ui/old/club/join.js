/** Opening a secret link. Its key is in the fragment, which only this script can read. */

import { request } from "../shared/api.js";
import { find, setText } from "../shared/dom.js";
import { attempt } from "./actions.js";
import { described } from "./union.js";

const key = new URLSearchParams(location.hash.slice(1)).get("key")?.match(/^[\w-]{1,100}/)?.[0] ?? "";

/** @param {{switch?: boolean, unite?: boolean}} choice what becomes of the club that she has */
function join(choice) {
  return attempt(find("#joining"), async () => {
    const answer = await request("/club/join", { body: { key, ...choice } });
    if (answer.joined) return location.replace("/club");
    for (const side of ["offered", "own"]) find(`#${side}`).replaceChildren(...described(answer[side]));
    if (answer.obstacle) setText(find("#uniting"), answer.obstacle);
    find("#unite").hidden = Boolean(answer.obstacle);
    find("#choice").hidden = false;
  });
}

find("#switch").addEventListener("click", () => join({ switch: true }));
find("#unite").addEventListener("click", () => join({ unite: true }));
addEventListener("hashchange", () => location.reload());
join({});
