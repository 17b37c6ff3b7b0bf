/** What to try when a phone cannot reach this computer. */

import { button, element } from "../shared/dom.js";
import { setDoor } from "../shared/door.js";
import { _ } from "../shared/i18n.js";

/** @import { Door } from "../shared/door.js" */

/** @param {string} system */
function firewallSteps(system) {
  if (system === "win32")
    return _(
      "Windows asks once whether to allow Python, and “Cancel” blocks phones for good. In the Start menu, type “Allow an app through Windows Firewall”, choose “Change settings”, and tick all three boxes on each Python line.",
    );
  if (system === "darwin")
    return _(
      "In System Settings, open Network, Firewall, Options. Turn off “Block all incoming connections”, and set Python to “Allow incoming connections”.",
    );
  return _("Open TCP port {port} in this computer's firewall. On Ubuntu: sudo ufw allow {port}/tcp", {
    port: location.port || 80,
  });
}

/** @param {string} title @param {...(Node | string)} advice */
function step(title, ...advice) {
  return element("li", {}, element("b", {}, title), " ", ...advice);
}

/** @param {Door} door */
export function thingsToTry({ addresses, system }) {
  const choices = addresses.map(({ ip, adapter }, index) =>
    button(
      { class: index ? "button" : "button primary", "aria-pressed": String(!index) },
      () => setDoor(true, ip),
      `${adapter} · ${ip}`,
    ),
  );
  // In a steady order, so that none moves under the pointer when it is chosen.
  choices.sort((one, other) => String(one.textContent).localeCompare(String(other.textContent)));
  return [
    step(
      _("The same Wi-Fi."),
      _("The phone must be on this computer's Wi-Fi: not on mobile data, a guest Wi-Fi or a VPN."),
    ),
    choices.length > 1 &&
      step(
        _("Another address."),
        _("This computer has several. Choose another, then scan the new QR code."),
        element("div", { class: "row" }, ...choices),
      ),
    step(_("The firewall."), firewallSteps(system)),
    step(
      _("A phone's hotspot."),
      _(
        "Hotels and some routers keep devices apart. Turn on one phone's hotspot, and connect this computer and the other phones to it. The QR code changes by itself, and the game uses no mobile data.",
      ),
    ),
  ];
}
