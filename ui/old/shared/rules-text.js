/** The rules, in words. */

import { element } from "./dom.js";

/** @import { Kit } from "./kit.js" */

/** @param {Kit} kit @param {"h2" | "h3"} heading */
export function rulesText(kit, heading) {
  return kit.words.sections.map(({ title, lines }) =>
    element(
      "section",
      { class: "rules-text" },
      element(heading, {}, title),
      ...lines.map(([subject, sentence]) =>
        element("p", {}, subject !== "" && element("b", {}, subject), " ", element("span", {}, sentence)),
      ),
    ),
  );
}
