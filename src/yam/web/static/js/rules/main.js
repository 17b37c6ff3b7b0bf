/** The rules page. */

import { find, setAttributes } from "../shared/dom.js";
import { pickRules } from "../shared/offer.js";
import { pageAddress } from "../shared/places.js";
import { rulesText } from "../shared/rules-text.js";
import { drawSheet } from "../shared/sheet.js";

const chosen = await pickRules();
find("#words").prepend(...rulesText(chosen, "h2"));
find("#on-announcing").hidden = !chosen.layout.columns.some(({ announce }) => announce);
find("#try").before(drawSheet(chosen));
setAttributes(find("#change"), {
  href: `/house-rules?${new URLSearchParams({ rules: chosen.layout.name })}`,
});
setAttributes(find("#try"), { href: pageAddress("", { rules: chosen.layout.name }) });
