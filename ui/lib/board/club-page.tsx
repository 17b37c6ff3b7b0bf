/** What the pages that show a club's results share. */

import type { ComponentChildren } from "preact";
import { standing } from "../club/frame.tsx";
import { ngettext } from "../i18n.ts";
import { PASSING } from "../refusals.ts";
import { Loaded, Loading } from "../task.tsx";
import { type ClubResults, clubResults, type Query } from "./club-results.ts";
import "./board.css";

const CATCHING_UP_MS = 3000;

/** They load again while the server catches up, when she comes back to the page, and when her club changes. */
export function followClubResults(query: () => Query = () => ({})) {
  let timer: ReturnType<typeof setTimeout>;
  const loading: Loading<ClubResults> = new Loading(async () => {
    clearTimeout(timer);
    const answer = await clubResults(query());
    if (answer.behind) timer = setTimeout(() => loading.reload(), CATCHING_UP_MS);
    return answer;
  });
  document.addEventListener("visibilitychange", () => document.hidden || loading.reload());
  let before = standing.value.peek();
  standing.value.subscribe((now) => {
    if (before && now !== before) loading.reload();
    before = now;
  });
  return loading;
}

interface Props {
  from: Loading<ClubResults>;
  children: (club: ClubResults) => ComponentChildren;
}

/** What was loaded stays in view while the server is away. */
export function WithResults({ from, children }: Props) {
  const [club, refusal] = [from.value.value, from.refusal.value];
  if (!club || (refusal && !PASSING.includes(refusal.code))) return <Loaded from={from}>{() => null}</Loaded>;
  const behind =
    club.behind > 0 && ngettext("Adding up {n} more game…", "Adding up {n} more games…", club.behind);
  return (
    <div class="board stack">
      <p id="behind" class="notice" role="status">
        {refusal?.message ?? behind}
      </p>
      {children(club)}
    </div>
  );
}
