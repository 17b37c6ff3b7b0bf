/** What the club's pages show when there is no game, or no club. */

import { Dice } from "../dice.tsx";
import { _, dateInWords } from "../i18n.ts";
import { JoinForm } from "../join-form.tsx";
import { knownGames } from "../server-games.ts";
import { OtherClubs } from "./others.tsx";
import type { Standing } from "./standing.ts";

export function EmptyClub() {
  return (
    <section id="empty-club" class="card centered">
      <div aria-hidden="true">
        <Dice faces={[6, 6, 6, 6, 6]} large />
      </div>
      <h2>{_("The crown is there for the taking")}</h2>
      <p>
        {_(
          "Every game that you start from this device is kept here once it is over, with the ranking and the records.",
        )}
      </p>
      <a class="button primary large" href="/">
        {_("Play a game")}
      </a>
      <div class="row wide">
        <a class="button" href="/club/add">
          {_("Add a paper game")}
        </a>
        <a class="button" href="/club/import">
          {_("Import a file")}
        </a>
      </div>
    </section>
  );
}

function WayIn({ standing }: { standing: Standing }) {
  return (
    <section id="way-in" class="card club-card">
      <h2>{standing.private ? _("This server is private") : _("Do your friends have a club?")}</h2>
      <p>{_("A member can add you at the end of a game, or send you the club's link.")}</p>
      <JoinForm placeholder={_("Paste the link here")} />
    </section>
  );
}

/** A guest keeps the games that she has played in. */
function OwnGames() {
  const games = knownGames().filter(([, { token }]) => token);
  if (!games.length) return null;
  return (
    <section id="own-games" class="card club-card">
      <h2>{_("The games that you played here")}</h2>
      <ul class="plain game-list">
        {games.map(([id, { at }]) => (
          <li key={id}>
            <a href={`/g/${id}`}>{dateInWords(new Date(at), { hour: "numeric", minute: "2-digit" })}</a>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Removed() {
  return (
    <p id="shut-out" class="notice">
      {_("This device was removed from its club. To come back, ask a member for the club's link.")}
    </p>
  );
}

export function NoClub({ standing }: { standing: Standing }) {
  return (
    <>
      {standing.removed && <Removed />}
      <OtherClubs standing={standing} />
      {!standing.private && <EmptyClub />}
      <WayIn standing={standing} />
      <OwnGames />
    </>
  );
}
