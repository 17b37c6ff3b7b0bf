/** The rules, and the gestures of the table, in words. */

import { _ } from "./i18n.ts";
import type { Kit } from "./kit.ts";

type Heading = "h2" | "h3";

function Section({ title, lines, heading: Heading }: { title: string; lines: string[][]; heading: Heading }) {
  return (
    <section class="rules-text">
      <Heading>{title}</Heading>
      {lines.map(([subject, sentence]) => (
        <p>
          {subject && <b>{subject}</b>} <span>{sentence}</span>
        </p>
      ))}
    </section>
  );
}

export function RulesText({ kit, heading }: { kit: Kit; heading: Heading }) {
  return kit.words.sections.map((section) => <Section {...section} heading={heading} />);
}

export function Gestures({ kit, heading }: { kit: Kit; heading: Heading }) {
  const announcing = [
    "Annonce",
    _(
      "After the first throw, tap the megaphone of a box, or press A on it. Tap it again at once if that was a slip.",
    ),
  ];
  const lines = [
    [_("Hold"), _("Tap a die to hold all those of its face. Tap a held die to release it alone.")],
    [
      _("Wrong box?"),
      _(
        "Until your next throw, tap it again, then tap the right one. With real dice, tap any box to correct, move or erase it.",
      ),
    ],
    ...(kit.layout.columns.some(({ announce }) => announce) ? [announcing] : []),
    [_("Break"), _("Tap the cup. It costs nothing: you catch up your turns at the end.")],
    [_("Keyboard"), _("Space throws, 1 to 5 hold, the arrows choose a box and Enter writes it.")],
  ];
  return <Section title={_("At the table")} lines={lines} heading={heading} />;
}
