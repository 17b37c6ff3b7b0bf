/** A box as players say it. */

import { _ } from "./i18n.ts";
import type { Kit } from "./kit.ts";

const FACES = [
  [_("Ones"), _("the Ones")],
  [_("Twos"), _("the Twos")],
  [_("Threes"), _("the Threes")],
  [_("Fours"), _("the Fours")],
  [_("Fives"), _("the Fives")],
  [_("Sixes"), _("the Sixes")],
];

/** French gives each its own article. */
const WITH_ARTICLE = new Map([
  [_("Minus"), _("the Minus")],
  [_("Plus"), _("the Plus")],
  [_("Pair"), _("the Pair")],
  [_("Two pairs"), _("the Two pairs")],
  [_("3 of a kind"), _("the 3 of a kind")],
  [_("4 of a kind"), _("the 4 of a kind")],
  [_("Full house"), _("the Full house")],
  [_("Straight"), _("the Straight")],
  [_("Small straight"), _("the Small straight")],
  [_("Large straight"), _("the Large straight")],
  [_("Yam"), _("the Yam")],
  [_("Chance"), _("the Chance")],
]);

/** A row's name, bare and with its article. A bare 3 would read as points. */
function rowNames(kit: Kit, box: string) {
  const { label, die: face } = kit.words.rows[kit.boxes.get(box)?.row ?? 0];
  if (face && label === String(face)) return FACES[face - 1];
  return [label, WITH_ARTICLE.get(label) ?? _("the {row} box", { row: label })];
}

function inItsColumn(kit: Kit, box: string, row: string) {
  const { columns } = kit.words;
  return columns.length > 1
    ? _("{row} in {column}", { row, column: columns[kit.boxes.get(box)?.column ?? 0] })
    : row;
}

/** For a title: "Full en Montée". */
export function boxName(kit: Kit, box: string) {
  return inItsColumn(kit, box, rowNames(kit, box)[0]);
}

/** For a sentence: "le Full en Montée". */
export function theBox(kit: Kit, box: string) {
  return inItsColumn(kit, box, theRow(kit, box));
}

export function theRow(kit: Kit, box: string) {
  return rowNames(kit, box)[1];
}

/** A box as it is called out: its row is enough where one column alone is announced. */
export function calledBox(kit: Kit, box: string) {
  if (kit.layout.columns.filter(({ announce }) => announce).length > 1) return boxName(kit, box);
  const { label, die: face } = kit.words.rows[kit.boxes.get(box)?.row ?? 0];
  return face ? _("the {face}s", { face }) : label;
}
