/** The lobby's way to change the rules and the clock. */

import { useState } from "preact/hooks";
import { _ } from "../../../lib/i18n.ts";
import { loadOffer, type Offer } from "../../../lib/offer.tsx";
import { Refusal } from "../../../lib/refusals.ts";
import { Segments } from "../../../lib/segments.tsx";
import { DialogForm, prompt } from "../dialogs.tsx";
import type { ServerLink } from "../link/server.ts";
import { QUEENS_S } from "../play/clock.tsx";
import type { Settings } from "../state.ts";
import { table } from "../table.ts";

const RELAXED_S = 15;

const clockLabel = (n: number) => (n ? `${n === QUEENS_S ? "♛ " : ""}${n}\u00a0s` : _("Off"));

function Terms({ server, offer: { builtIn, house } }: { server: ServerLink; offer: Offer }) {
  const { rules, fingerprint, settings: agreed } = table.state;
  const others = [...builtIn, ...house].filter(
    ({ layout }) => layout.name !== rules || layout.fingerprint !== fingerprint,
  );
  const [settings, setSettings] = useState(agreed);
  const change = (changes: Partial<Settings>) => setSettings({ ...settings, ...changes });

  async function apply(answers: FormData) {
    const { clock_s, order, on_timeout, auto_throw, hints } = settings;
    const kit = others[Number(answers.get("rules")) - 1];
    if (clock_s && order === "race" && table.mine.length > 1 && !table.realDice)
      throw new Refusal("one_screen", _("A race against the clock needs a phone for each player."));
    const chosen = kit && (builtIn.includes(kit) ? kit.layout.name : kit.data.rules);
    await server.configure({ rules: chosen, clock_s: clock_s ?? 0, order, on_timeout, auto_throw, hints });
  }

  const check = (name: "auto_throw" | "hints", label: string) => (
    <label class="check">
      <input
        type="checkbox"
        name={name}
        checked={settings[name]}
        onChange={() => change({ [name]: !settings[name] })}
      />
      {label}
    </label>
  );
  return (
    <DialogForm verb={_("Apply")} action={apply}>
      <label class="field">
        {_("Rules")}
        <select name="rules">
          {[table.kit, ...others].map((kit, place) => (
            <option value={place}>{kit.words.title}</option>
          ))}
        </select>
      </label>
      <Segments
        name="clock_s"
        legend={_("Clock")}
        choices={[...new Set([0, RELAXED_S, QUEENS_S, agreed.clock_s ?? 0])].map((n) => [
          String(n),
          clockLabel(n),
        ])}
        value={String(settings.clock_s ?? 0)}
        onChange={(seconds) => change({ clock_s: Number(seconds) })}
      />
      {Boolean(settings.clock_s) && (
        <Segments
          name="on_timeout"
          legend={_("When too slow")}
          choices={{ pass: _("The turn passes"), strike: _("A box is struck") }}
          value={settings.on_timeout}
          onChange={(on_timeout) => change({ on_timeout })}
        />
      )}
      <Segments
        name="order"
        legend={_("Order of play")}
        choices={{ turns: _("In turn"), race: _("Race: all at once") }}
        value={settings.order}
        onChange={(order) => change({ order })}
      />
      <div hidden={table.realDice}>
        {check("auto_throw", _("Automatic first throw"))}
        {check("hints", _("Allow hints"))}
      </div>
    </DialogForm>
  );
}

export async function changeTerms(server: ServerLink) {
  prompt(_("Rules and clock"), <Terms server={server} offer={await loadOffer()} />);
}
