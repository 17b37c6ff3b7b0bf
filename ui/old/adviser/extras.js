/** What only some rules add to a position: the announced box, and the sheet's extra Yams. */

import { element, find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { position, step } from "./position.js";

/** @type {HTMLSelectElement[]} */
const [announced, extraYams] = [find("#announced select"), find("#extra-yams select")];

announced.addEventListener("change", () => step({ announced: announced.value || null }));
extraYams.addEventListener("change", () =>
  step({ sheet: { ...position().sheet, extra_yams: extraYams.selectedIndex } }),
);

/** @param {import("../shared/kit.js").Kit} kit */
export function showExtras(kit) {
  const [{ boxes, columns, extra_yam }, now] = [kit.layout, position()];
  const open = boxes.filter(({ name, column }) => columns[column].announce && !(name in now.sheet));
  const options = open.map(({ name }) =>
    element("option", { value: name, selected: name === now.announced }, kit.label(name)),
  );
  announced.replaceChildren(element("option", { value: "" }, _("No announcement")), ...options);
  find("#announced").hidden = !open.length;

  extraYams.replaceChildren(...boxes.map((_box, count) => element("option", {}, String(count))));
  extraYams.selectedIndex = now.sheet.extra_yams ?? 0;
  find("#extra-yams").hidden = !extra_yam;
}
