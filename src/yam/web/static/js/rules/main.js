/** The rules page. */

import { element, find, setAttributes } from "../shared/dom.js";
import { loadOffer } from "../shared/offer.js";
import { pageAddress } from "../shared/places.js";
import { rulesText } from "../shared/rules-text.js";
import { drawSheet } from "../shared/sheet.js";

const { builtIn, house, chosen } = await loadOffer();

const pills = [...builtIn, ...house].map((kit) => {
  const href = pageAddress("rules", { rules: kit.layout.name });
  return element(
    "a",
    { class: "button pill", href, "aria-current": kit === chosen && "page" },
    kit.words.title,
  );
});
find("h1").textContent = chosen.words.title;
find("#rule-sets").append(...pills);
find("#words").prepend(...rulesText(chosen, "h2"));
find("#try").before(drawSheet(chosen));
setAttributes(find("#change"), {
  href: `/house-rules?${new URLSearchParams({ rules: chosen.layout.name })}`,
});
setAttributes(find("#try"), { href: pageAddress("", { rules: chosen.layout.name }) });
