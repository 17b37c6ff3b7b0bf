/** Tonight's board, across all of a club's tables. The link's fragment holds the pass. */

import { clubResults, titlesOf } from "../../lib/board/club-results.ts";
import { TvBoard } from "../../lib/board/tv.tsx";
import { useTitle } from "../../lib/frame.tsx";
import { _ } from "../../lib/i18n.ts";
import { show } from "../../lib/page.tsx";
import { Loaded, Loading } from "../../lib/task.tsx";

const REFRESH_MS = 5000;
const ENDED = "tv_link_ended";

let timer: ReturnType<typeof setTimeout>;

const state: Loading<Awaited<ReturnType<typeof clubResults>>> = new Loading(() => {
  clearTimeout(timer);
  return clubResults({}, "/club/tv-results", location.hash.slice(1)).finally(() => {
    timer = setTimeout(() => state.refusal.peek()?.code === ENDED || state.reload(), REFRESH_MS);
  });
});

/** Nobody is there to press a button, so the board stays up while the server is away. */
function Tonight() {
  useTitle(_("Tonight"));
  const club = state.value.value;
  if (club && state.refusal.value?.code !== ENDED) {
    return (
      <main>
        <TvBoard results={club.results} titles={titlesOf(club)} />
      </main>
    );
  }
  return (
    <main class="page narrow">
      <Loaded from={state}>{() => null}</Loaded>
    </main>
  );
}

show(<Tonight />);
