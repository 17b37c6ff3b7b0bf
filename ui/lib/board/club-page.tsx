/** What the pages that show a club's results share. */

import type { ComponentChildren } from "preact";
import { ngettext } from "../i18n.ts";
import { Loaded, type Loading } from "../task.tsx";
import type { ClubResults } from "./club-results.ts";
import "./board.css";

interface Props {
  from: Loading<ClubResults>;
  children: (club: ClubResults) => ComponentChildren;
}

export function WithResults({ from, children }: Props) {
  return (
    <Loaded from={from}>
      {(club) => (
        <div class="board stack">
          <p id="behind" class="notice" role="status">
            {club.behind > 0 &&
              ngettext("Adding up {n} more game…", "Adding up {n} more games…", club.behind)}
          </p>
          {children(club)}
        </div>
      )}
    </Loaded>
  );
}
