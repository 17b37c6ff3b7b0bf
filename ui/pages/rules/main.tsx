/** The rules, in words, beside their sheet. */

import { signal } from "@preact/signals";
import { Frame } from "../../lib/frame.tsx";
import { _ } from "../../lib/i18n.ts";
import { askedKit, loadOffer, RulesPicker } from "../../lib/offer.tsx";
import { show } from "../../lib/page.tsx";
import { pageAddress } from "../../lib/places.ts";
import { alone } from "../../lib/presence.ts";
import { Gestures, RulesText } from "../../lib/rules-text.tsx";
import { Sheet } from "../../lib/sheet.tsx";
import { Loaded, Loading } from "../../lib/task.tsx";

async function load() {
  const offer = await loadOffer();
  return { offer, chosen: signal(askedKit(offer)) };
}

function Rules({ offer, chosen }: Awaited<ReturnType<typeof load>>) {
  const kit = chosen.value;
  const rules = kit.layout.name;
  return (
    <>
      <div id="heading">
        <h1>{_("Rules")}</h1>
        <RulesPicker offer={offer} chosen={chosen} unlabelled />
      </div>
      <div class="with-aside">
        <div id="words" class="card">
          <RulesText kit={kit} heading="h2" />
          <Gestures kit={kit} heading="h2" />
        </div>
        <div class="stack">
          <Sheet kit={kit} />
          <a id="try" class="button primary large" href={pageAddress("", { rules })}>
            {_("Play with these rules")}
          </a>
          {["reines", "complexe"].includes(rules) && (
            <a id="guide" class="button" href={pageAddress("guide")}>
              {_("How to win")}
            </a>
          )}
          {!alone.value && (
            <a id="change" class="button" href={`/house-rules?${new URLSearchParams({ rules })}`}>
              {_("Adapt them to your family's")}
            </a>
          )}
        </div>
      </div>
    </>
  );
}

const state = new Loading(load);

show(
  <Frame title={_("Rules")} section="rules">
    <Loaded from={state}>{(loaded) => <Rules {...loaded} />}</Loaded>
  </Frame>,
);
