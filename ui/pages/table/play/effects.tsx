/** Celebrations. They lie on a layer that taps go through. */

import { signal } from "@preact/signals";
import { type ComponentChildren, Fragment } from "preact";
import { Die } from "../../../lib/dice.tsx";
import { _ } from "../../../lib/i18n.ts";
import { afterFrame } from "../drawing.tsx";
import { table } from "../table.ts";
import { feel } from "./feedback.ts";

const EFFECT_MS = 1600;
const CONFETTI = 18;

const effects = signal<ComponentChildren[]>([]);

/** Show something for a moment. */
export function flash(content: ComponentChildren) {
  const effect = <Fragment key={Symbol()}>{content}</Fragment>;
  afterFrame(() => {
    effects.value = [...effects.value, effect];
    setTimeout(() => {
      effects.value = effects.value.filter((other) => other !== effect);
    }, EFFECT_MS);
  });
}

export function celebrate(words?: string, face?: number) {
  const confetti = Array.from({ length: CONFETTI }, (_hole, index) => (
    <span class="confetti" style={{ "--x": (index + Math.random()) / CONFETTI, "--lag": Math.random() }}>
      {index % 2 ? <Die face={face ?? 1 + (index % 6)} /> : "♛"}
    </span>
  ));
  feel("fanfare");
  flash([words && <p class="cheer">{words}</p>, confetti]);
}

export function celebrateYams() {
  table.on("event", ({ type, dice, box, points }) => {
    const { kit } = table;
    if (type === "throw" && kit.layout.rows.some((row) => row.yam && kit.score(row, dice)))
      celebrate(_("Yam!"), dice[0]);
    if (type === "write" && table.realDice && kit.row(box).yam && points) celebrate(_("Yam!"));
  });
}

export function Effects() {
  return (
    <div id="effects" aria-hidden="true">
      {effects.value}
    </div>
  );
}
