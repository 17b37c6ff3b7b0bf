/** One line a decision, as `yam review --decisions` prints them. */

/** @import { Option } from "../shared/options.js" */
/** @import { Review } from "./verdict.js" */

const COLUMNS = "seat,player,turn,throw,dice,played,best,expected,cost,kind,luck";

/** @param {Option} option */
function notation(option) {
  if ("keep" in option) return ["keep", ...option.keep].join(" ");
  return "write" in option ? `write ${option.write} ${option.points}` : `announce ${option.announce}`;
}

/** A name that a spreadsheet will not run as a formula. @param {string} name */
const quoted = (name) => `"${name.replace(/^'*[=+\-@]/, "'$&").replaceAll('"', '""')}"`;

/** @param {Review} review */
export function decisionsAsCsv({ seats }) {
  const rounded = (/** @type {number} */ points) => Math.round(points * 1000) / 1000;
  const lines = seats.flatMap(({ name, decisions }, seat) =>
    decisions.map(({ turn, throw: throws, dice, played, better, kind = "", luck }) => {
      const figures = [played.expected, better.expected - played.expected].map(rounded);
      const moves = [played, better].map(notation);
      return [
        seat,
        quoted(name),
        turn,
        throws,
        dice.join(" "),
        ...moves,
        ...figures,
        kind,
        rounded(luck),
      ].join();
    }),
  );
  return [COLUMNS, ...lines, ""].join("\n");
}
