/** Opening a club's link. Its key is in the fragment, which only this page can read. */

import { request } from "../../lib/api.ts";
import { Frame } from "../../lib/frame.tsx";
import { _ } from "../../lib/i18n.ts";
import { ownName } from "../../lib/names/state.ts";
import { show } from "../../lib/page.tsx";
import { Loaded, Loading, Waiting } from "../../lib/task.tsx";

/** If she has another club, the club's page then asks her what becomes of it. */
async function join() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key")?.match(/^[\w-]{1,100}/)?.[0] ?? "";
  await request("/club/join", { body: { key, name: ownName() } });
  location.replace("/club");
}

const joining = new Loading(join);
addEventListener("hashchange", () => joining.reload());

show(
  <Frame title={_("Join a club")} section="past" width="narrow">
    <h1>{_("Join a club")}</h1>
    <div id="joining">
      <Loaded from={joining}>{Waiting}</Loaded>
    </div>
  </Frame>,
);
