/** The adviser: what to do with dice that were thrown on a real table. */

import { type Signal, signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { Frame } from "../../lib/frame.tsx";
import { _ } from "../../lib/i18n.ts";
import type { Kit } from "../../lib/kit.ts";
import { askedKit, loadOffer, type Offer, RulesPicker } from "../../lib/offer.tsx";
import { show } from "../../lib/page.tsx";
import { pageAddress } from "../../lib/places.ts";
import { Loaded, Loading } from "../../lib/task.tsx";
import { Adviser } from "./adviser.tsx";
import { lentPosition } from "./lent.ts";
import { Notebook } from "./notebook.ts";
import "./adviser.css";

function HerOwnSheet({ offer, chosen }: { offer: Offer; chosen: Signal<Kit> }) {
  const kit = chosen.value;
  const notebook = useMemo(() => Notebook.ofRules(kit.layout), [kit]);
  return (
    <>
      <div id="heading">
        <h1>{_("Adviser")}</h1>
        <RulesPicker offer={offer} chosen={chosen} unlabelled />
      </div>
      <Adviser kit={kit} notebook={notebook} />
    </>
  );
}

function LentSheet({ kit, notebook }: { kit: Kit; notebook: Notebook }) {
  return (
    <>
      <div id="heading">
        <h1>{_("Adviser")}</h1>
      </div>
      <p id="lent" class="notice">
        {_("This position comes from a game. Your own sheet is kept.")}{" "}
        <a href={pageAddress("adviser")}>{_("Back to my sheet")}</a>
      </p>
      <Adviser kit={kit} notebook={notebook} />
    </>
  );
}

async function load() {
  const lent = await lentPosition();
  if (lent) return <LentSheet kit={lent.kit} notebook={Notebook.ofPosition(lent.position)} />;
  const offer = await loadOffer();
  return <HerOwnSheet offer={offer} chosen={signal(askedKit(offer))} />;
}

const state = new Loading(load);
addEventListener("hashchange", () => state.reload());

show(
  <Frame title={_("Adviser")}>
    <Loaded from={state}>{(view) => view}</Loaded>
  </Frame>,
);
