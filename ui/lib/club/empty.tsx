/** What the club's pages show when there is no game, or no club. */

import { Dice } from "../dice.tsx";
import { _, dateInWords } from "../i18n.ts";
import { knownGames } from "../server-games.ts";
import { Problem, Task } from "../task.tsx";
import { OtherClubs } from "./others.tsx";
import { notALink, pastedAddress } from "./pasted.ts";
import type { Standing } from "./standing.ts";

const pasting = new Task();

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

function followLink(fields: FormData) {
  const address = pastedAddress(String(fields.get("link")));
  if (!address) throw notALink();
  location.assign(address);
}

function WayIn({ standing }: { standing: Standing }) {
  const label = _("Paste the link here");
  return (
    <section id="way-in" class="card club-card">
      <h2>{standing.private ? _("This server is private") : _("Do your friends have a club?")}</h2>
      <p>{_("A member can add you at the end of a game, or send you the club's link.")}</p>
      <form class="with-button" onSubmit={pasting.submitting(followLink)}>
        <input name="link" required autocomplete="off" placeholder={label} aria-label={label} />
        <button type="submit" class="button">
          {_("Join")}
        </button>
      </form>
      <Problem of={pasting} />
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

export function NoClub({ standing }: { standing: Standing }) {
  return (
    <>
      {standing.removed && (
        <p id="removed" class="notice">
          {_("This device was removed from its club. To come back, ask a member for the club's link.")}
        </p>
      )}
      <OtherClubs standing={standing} />
      {!standing.private && <EmptyClub />}
      <WayIn standing={standing} />
      <OwnGames />
    </>
  );
}
