/** Links that are pasted. An installed app cannot be opened by a link, and an old link has the server's old address. */

import { _ } from "../i18n.ts";
import { Refusal } from "../refusals.ts";

const LINK =
  /\/club\/join(#|%23)key=[\w-]+|\/[gw]\/[\w-]+((#|%23)token=[\w-]+)?|\/j\/\w+|\/(challenge|evening)\.html(#|%23)[\w.-]*/;

/** Where on this server a text leads, whatever host and words surround its link. */
export function pastedAddress(text: string) {
  return LINK.exec(text)?.[0].replace("%23", "#");
}

export function notALink() {
  return new Refusal(
    "bad_link",
    _("This is not the link of a club or of a game. Copy it whole, then paste it again."),
  );
}
