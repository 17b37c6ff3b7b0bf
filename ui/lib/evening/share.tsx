/** The button that shares an evening, and its QR code. */

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { ask } from "../dialog.tsx";
import { type Game, withDistinctNames } from "../history/games.ts";
import { type Kits, knownKits, rulesOf } from "../history/kits.ts";
import { refreshHistory } from "../history/state.ts";
import { addOrigins, addSheets, lacksSheets } from "../history/upgrading.ts";
import { _, ngettext } from "../i18n.ts";
import { Icon } from "../icon.tsx";
import type { Kit } from "../kit.ts";
import { askWhosePhone, OwnerForm } from "../names/owner.tsx";
import { ownName } from "../names/state.ts";
import { theStore } from "../phone-games.ts";
import { Loading, Problem } from "../task.tsx";
import { eveningOf } from "./evenings.ts";
import { eveningFragment } from "./link.ts";
import { eveningWords } from "./message.ts";
import { copyMessage, linkTo, Message, NearOnly, offerToShare } from "./sending.tsx";

/** A phone cannot read a denser code from another's screen. */
const LONGEST_IN_QR_CODE = 2000;

interface Props {
  /** The history, latest first. It is read at each tap, since her answer to a question may change its names. */
  games: () => Game[];
  /** The game whose evening it is. */
  origin: string;
  /** Who she is known to be at this table, if she has not said whose phone it is. */
  seatedAs?: string;
  /** The rules of this table, which the phone may not have kept. */
  kit?: Kit;
  /** The history is about to change. */
  isStale?: boolean;
  primary?: boolean;
}

function linkOf(evening: Game[], from: string, kits: Kits, withSheets = true) {
  const games = evening.map((game) => ({
    ...withDistinctNames(game),
    title: kits.get(game.fingerprint)?.words.title ?? game.received?.title ?? game.fingerprint,
  }));
  return linkTo("evening", eveningFragment({ from, games }, withSheets ? rulesOf(kits) : new Map()));
}

/** A long evening gives up its sheets, then its first games. */
async function showQrCode(evening: Game[], from: string, kits: Kits) {
  const whole = linkOf(evening, from, kits);
  let [link, count] = [whole, evening.length + 1];
  while (link.length > LONGEST_IN_QR_CODE && count > 1)
    link = linkOf(evening.slice(-(--count)), from, kits, false);
  const { QrCode } = await import("../qr.tsx");
  ask("evening-code", _("Share the evening"), () => (
    <>
      <QrCode text={link} label={_("QR code of the link")} />
      <p>{_("Your friends scan it with their camera, to add these games to their history.")}</p>
      <NearOnly />
      {link !== whole && (
        <p class="notice">
          {ngettext(
            "This code holds the totals of the last game. The message holds everything.",
            "This code holds the totals of the last {n} games. The message holds everything.",
            count,
          )}
        </p>
      )}
    </>
  ));
}

/** The rules, once the games that an earlier version stored have all that a link carries. */
async function prepare(evening: Game[], kit?: Kit) {
  const old = evening.flatMap(({ own }) => (own && lacksSheets(own) ? own : []));
  if (old.length) {
    await addOrigins(await theStore());
    await addSheets(await theStore(), old);
    await refreshHistory();
  }
  const kits = await knownKits();
  return kit ? kits.set(kit.layout.fingerprint, kit) : kits;
}

export function ShareEvening({ games, origin, seatedAs = "", kit, isStale, primary }: Props) {
  const evening = eveningOf(games(), origin);
  const loading = useMemo(() => new Loading(() => prepare(evening, kit)), [origin]);
  const kits = isStale || !evening.length ? undefined : loading.value.value;
  const [taps, setTaps] = useState(0);
  const shown = useRef<HTMLParagraphElement>(null);
  const sender = () => ownName() || seatedAs;
  const likely = evening.flatMap(({ seats }) => seats.flatMap(({ name, bot }) => (bot ? [] : name)));

  function message(kits: Kits) {
    const present = eveningOf(games(), origin);
    const featured = present.find((game) => game.origin === origin) as Game;
    return { words: eveningWords(present, featured), link: linkOf(present, sender(), kits) };
  }
  async function share(kits: Kits) {
    if ("share" in navigator) {
      if (!sender()) await askWhosePhone(likely);
      const { words, link } = message(kits);
      if (await offerToShare(`${words}\n${link}`)) return;
    }
    setTaps(taps + 1);
  }
  async function scan(kits: Kits) {
    if (!sender()) await askWhosePhone(likely);
    await showQrCode(eveningOf(games(), origin), sender(), kits);
  }
  useLayoutEffect(() => void (taps && copyMessage(shown.current)), [taps]);
  useEffect(() => setTaps(0), [origin]);

  return (
    <div class="sharing stack">
      <div class="share-buttons">
        <button
          id="share"
          type="button"
          class={primary ? "button primary" : "button"}
          disabled={!kits}
          onClick={() => kits && share(kits)}
        >
          <Icon name="share" />
          {_("Share the evening")}
        </button>
        <button
          id="share-code"
          type="button"
          class="button"
          aria-label={_("QR code")}
          disabled={!kits}
          onClick={() => kits && scan(kits)}
        >
          <Icon name="qr" />
        </button>
      </div>
      <Problem of={loading} />
      {taps > 0 && kits && <Message {...message(kits)} element={shown} />}
      {taps > 0 && !sender() && (
        <>
          <b>{_("Whose phone is this? Your friends will see who sent it.")}</b>
          <OwnerForm likely={likely} onAnswer={() => setTaps(taps + 1)} />
        </>
      )}
    </div>
  );
}
