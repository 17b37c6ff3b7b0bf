/** The home page asks three things: who is playing, which game, and with which dice. */

import { Cautions, standingOf } from "../../lib/backup/cautions.tsx";
import { isSafariTab } from "../../lib/backup/risk.ts";
import { TodaysChallenges } from "../../lib/challenge/today.tsx";
import { ClubCall } from "../../lib/club/call.tsx";
import { PuzzlesLink } from "../../lib/coach/puzzles-link.tsx";
import { Dice } from "../../lib/dice.tsx";
import { PasteLink } from "../../lib/evening/paste.tsx";
import { Frame } from "../../lib/frame.tsx";
import { _ } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import { JoinForm } from "../../lib/join-form.tsx";
import { show } from "../../lib/page.tsx";
import { theStore } from "../../lib/phone-games.ts";
import { served } from "../../lib/places.ts";
import { alone } from "../../lib/presence.ts";
import { Segments } from "../../lib/segments.tsx";
import { seatsTaken } from "../../lib/server-games.ts";
import { Loading, Problem } from "../../lib/task.tsx";
import { choices, choose, chosenKit, fillFromAddress, typedNames } from "./choices.ts";
import { Games } from "./games.tsx";
import { Options } from "./options.tsx";
import { Players } from "./players.tsx";
import { lookForUnfinished, Resume, unfinished } from "./resume.tsx";
import { makeGame, starting } from "./starting.ts";
import "./style.css";

/** The history offers the copy. Here she only hears of a browser that is sure to forget. */
const storage = new Loading(async () => {
  const store = await theStore();
  return { store, standing: isSafariTab() || !store.lasting ? await standingOf(store) : undefined };
});

function NewGame() {
  const busy = starting.busy.value;
  return (
    <form
      id="new-game"
      class="card"
      onSubmit={starting.submitting((fields) => makeGame(fields.has("invite")))}
    >
      <Players />
      <Games />
      <Segments
        name="dice"
        legend={_("Which dice?")}
        choices={{ app: _("The app's dice"), real: _("Real dice") }}
        value={choices.value.dice}
        onChange={(dice) => choose({ dice })}
      />
      <Options />
      <div id="go">
        <Problem id="refusal" of={starting} />
        <button id="play" type="submit" class="button primary large" aria-busy={busy}>
          {busy ? _("One moment…") : _("Play")} <small class="name">{chosenKit.value?.words.title}</small>
        </button>
      </div>
      {!alone.value && (
        <button id="invite" type="submit" name="invite" class="button">
          <Icon name="phone" />
          {_("Invite other phones")}
        </button>
      )}
      {alone.value && served && (
        <p id="alone" class="muted">
          {_(
            "The server does not answer, so everyone plays on this phone. The game will join the club later.",
          )}
        </p>
      )}
    </form>
  );
}

function Home() {
  return (
    <Frame section="play" width="narrow">
      <div class="hero" data-giving-way={unfinished.value.length > 0}>
        <div aria-hidden="true">
          <Dice faces={[5, 5, 5, 5, 5]} />
        </div>
        <h1>{_("Five dice, four columns, and plenty of bad faith.")}</h1>
      </div>
      <Resume />
      {!alone.value && <JoinForm />}
      <NewGame />
      {!alone.value && <ClubCall />}
      <TodaysChallenges names={typedNames.value}>
        <PuzzlesLink />
      </TodaysChallenges>
      {alone.value && storage.value.value && <Cautions {...storage.value.value} />}
      {alone.value && <PasteLink />}
    </Frame>
  );
}

fillFromAddress();
addEventListener("hashchange", fillFromAddress);
// A rematch may give her a seat while this page is open.
seatsTaken.subscribe(lookForUnfinished);
// After the Back button, the game that she left is at the top, and must be in view.
history.scrollRestoration = "manual";
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  scrollTo(0, 0);
  lookForUnfinished();
});

show(<Home />);
