/** The choices that most tables leave alone. They are summed up, so that nobody forgets one. */

import { useRef } from "preact/hooks";
import { _ } from "../../lib/i18n.ts";
import { MAX_CLOCK_S, MIN_CLOCK_S } from "../../lib/limits.ts";
import { Segments } from "../../lib/segments.tsx";
import { choices, choose, mayRace, settings } from "./choices.ts";

function summary() {
  const { clock_s, order, auto_throw, hints } = settings.value;
  const parts = [
    clock_s && `${clock_s}\u00a0s`,
    order === "race" && _("Race"),
    auto_throw && _("Automatic first throw"),
    hints && (choices.value.tutor ? _("Tutor") : _("Hints")),
  ];
  return parts.filter(Boolean).join(" · ");
}

function Clock({ onInvalid }: { onInvalid: () => void }) {
  const { clock, seconds, dice, on_timeout } = choices.value;
  const clocks: [string, string][] = [
    ["0", _("Off")],
    ["15", "15 s"],
    ["5", "♛ 5 s"],
    ["other", _("Other")],
  ];
  return (
    <>
      <Segments
        name="clock"
        legend={_("Clock: time allowed between throws")}
        choices={clocks}
        value={clock}
        onChange={(clock) => choose({ clock })}
      />
      {clock === "other" && (
        <label class="field">
          {_("Seconds")}
          <input
            name="seconds"
            type="number"
            inputMode="numeric"
            required
            min={MIN_CLOCK_S}
            max={MAX_CLOCK_S}
            value={seconds}
            onInvalid={onInvalid}
            onInput={({ currentTarget }) => choose({ seconds: currentTarget.value })}
          />
        </label>
      )}
      {clock !== "0" && dice === "real" && (
        <small>{_("With real dice a turn gets four times as long, and the clock only rings.")}</small>
      )}
      {clock !== "0" && settings.value.order !== "race" && (
        <Segments
          name="on_timeout"
          legend={_("When too slow")}
          choices={{ pass: _("The turn passes"), strike: _("A box is struck") }}
          value={on_timeout}
          onChange={(on_timeout) => choose({ on_timeout })}
        />
      )}
    </>
  );
}

function Help() {
  const { auto_throw, hints, tutor } = choices.value;
  return (
    <div>
      <label class="check">
        <input
          type="checkbox"
          name="auto_throw"
          checked={auto_throw}
          onChange={() => choose({ auto_throw: !auto_throw })}
        />
        {_("Automatic first throw")}
      </label>
      <label class="check">
        <input
          type="checkbox"
          name="hints"
          checked={hints}
          onChange={() => choose({ hints: !hints, tutor: false })}
        />
        {_("Allow hints")}
      </label>
      <label id="tutor" class="check">
        <input type="checkbox" checked={tutor} onChange={() => choose({ hints: !tutor, tutor: !tutor })} />
        <span>
          {_("Tutor")}{" "}
          <small>{_("alone or against bots, stops you before a blunder; counts as hints")}</small>
        </span>
      </label>
    </div>
  );
}

export function Options() {
  const details = useRef<HTMLDetailsElement>(null);
  return (
    <details id="options" ref={details}>
      <summary>
        {_("Clock and options")} <small id="chosen">{summary()}</small>
      </summary>
      <div class="stack">
        {/* A field that the browser refuses must be in view. */}
        <Clock onInvalid={() => details.current?.setAttribute("open", "")} />
        <Segments
          name="order"
          legend={_("Order of play")}
          choices={{ turns: _("In turn"), race: _("Race: all at once") }}
          value={settings.value.order}
          disabled={!mayRace.value && "race"}
          onChange={(order) => choose({ order })}
        />
        {!mayRace.value && <small>{_("A timed race needs a phone for each player.")}</small>}
        {choices.value.dice === "app" && <Help />}
      </div>
    </details>
  );
}
