/** At a game's end, the offer of a copy, where the browser has not promised to keep her games. */

import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { _, ngettext } from "../i18n.ts";
import { recall, remember } from "../memory.ts";
import { theStore } from "../phone-games.ts";
import { served } from "../places.ts";
import { alone } from "../presence.ts";
import { Loading } from "../task.tsx";
import { gamesAtRisk } from "./risk.ts";
import { BackupWork, WorkOutcome } from "./work.tsx";

const FEWEST_GAMES = 3;
/** Shorter than the week after which Safari forgets, and than the gap between weekly evenings. */
const QUIET_MS = 5 * 24 * 3600_000;

async function gamesToOffer() {
  const lastAnswer = Math.max(recall("copied_at", 0), recall("copy_declined_at", 0));
  // While its server answers, games are on their way to the club.
  if (Math.abs(Date.now() - lastAnswer) < QUIET_MS || (served && !alone.peek())) return 0;
  return gamesAtRisk(await theStore());
}

/** Draws nothing most of the time. */
export function OfferCopy() {
  const atRisk = useMemo(() => new Loading(gamesToOffer), []).value.value ?? 0;
  const work = useMemo(() => new BackupWork(), []);
  const declined = useSignal(false);
  if (atRisk < FEWEST_GAMES || declined.value) return null;

  const save = () =>
    work.run(_("Saving…"), async (actions, onProgress) => actions.save(await theStore(), onProgress));

  function decline() {
    remember("copy_declined_at", Date.now());
    declined.value = true;
  }

  return (
    <>
      <div
        id="copy-offer"
        class="notice backup-notice"
        hidden={work.task.busy.value || Boolean(work.outcome.value)}
      >
        {ngettext(
          "{n} game exists only in this browser, which may erase it. Keep a copy.",
          "{n} games exist only in this browser, which may erase them. Keep a copy.",
          atRisk,
        )}
        <div class="links">
          <button type="button" class="button" onClick={save}>
            {_("Save a backup")}
          </button>
          <button type="button" class="button quiet" onClick={decline}>
            {_("Not now")}
          </button>
        </div>
      </div>
      <WorkOutcome id="copy-outcome" work={work} />
    </>
  );
}
