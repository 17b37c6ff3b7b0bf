/** One line a decision, with the columns of `yam review --decisions`, as Excel expects them in her language. */

import { costOf } from "../../lib/coach/moves.ts";
import { language } from "../../lib/i18n.ts";
import type { Option, Review } from "../../solver/types.js";

const COLUMNS = [
  "seat",
  "player",
  "turn",
  "throw",
  "dice",
  "played",
  "best",
  "expected",
  "cost",
  "kind",
  "luck",
];
const [SEPARATOR, DECIMAL_MARK] = language === "fr" ? [";", ","] : [",", "."];
const BYTE_ORDER_MARK = "\ufeff";

function notation(option: Option) {
  if ("keep" in option) return ["keep", ...option.keep].join(" ");
  return "write" in option ? `write ${option.write} ${option.points}` : `announce ${option.announce}`;
}

/** Text that a spreadsheet will not run as a formula. */
const quoted = (text: string) => `"${text.replace(/^'*[=+\-@]/, "'$&").replaceAll('"', '""')}"`;

const decimal = (points: number) => String(Math.round(points * 1000) / 1000).replace(".", DECIMAL_MARK);

export function decisionsAsCsv({ seats }: Review) {
  const lines = seats.flatMap(({ name, decisions }, seat) =>
    decisions.map((decision) => [
      seat,
      quoted(name),
      decision.turn,
      decision.throw,
      decision.dice.join(" "),
      quoted(notation(decision.played)),
      quoted(notation(decision.better)),
      decimal(decision.played.expected),
      decimal(costOf(decision)),
      decision.kind ?? "",
      decimal(decision.luck),
    ]),
  );
  return BYTE_ORDER_MARK + [COLUMNS, ...lines].map((line) => `${line.join(SEPARATOR)}\r\n`).join("");
}
