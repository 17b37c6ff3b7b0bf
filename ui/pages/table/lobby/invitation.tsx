/** The lobby's invitation. On the computer's own screen, it also lets phones in and helps them through. */

import { useEffect, useState } from "preact/hooks";
import { type Door, door, lookAtDoor, setDoor } from "../../../lib/door.tsx";
import { _ } from "../../../lib/i18n.ts";
import { ignoreRefusal } from "../../../lib/refusals.ts";
import type { Invitation, ServerLink } from "../link/server.ts";
import { LinkToShare, WhyNoLink } from "../link-to-share.tsx";
import { table } from "../table.ts";

const LOOK_EVERY_MS = 3000;
const HELP_AFTER_MS = 40_000;

function firewallSteps(system: string) {
  if (system === "win32")
    return _(
      "Windows asks once whether to allow Python, and “Cancel” blocks phones for good. In the Start menu, type “Allow an app through Windows Firewall”, choose “Change settings”, and tick all three boxes on each Python line.",
    );
  if (system === "darwin")
    return _(
      "In System Settings, open Network, Firewall, Options. Turn off “Block all incoming connections”, and set Python to “Allow incoming connections”.",
    );
  const port = location.port || 80;
  return _("Open TCP port {port} in this computer's firewall. On Ubuntu: sudo ufw allow {port}/tcp", {
    port,
  });
}

function OtherAddresses({ addresses }: Pick<Door, "addresses">) {
  const [used] = addresses;
  // In a steady order, so that none moves under the pointer when it is chosen.
  const sorted = [...addresses].sort(
    (one, other) => one.adapter.localeCompare(other.adapter) || one.ip.localeCompare(other.ip),
  );
  return (
    <li>
      <b>{_("Another address.")}</b>{" "}
      {_("This computer has several. Choose another, then scan the new QR code.")}
      <div class="row">
        {sorted.map(({ ip, adapter }) => (
          <button
            type="button"
            class={ip === used.ip ? "button primary" : "button"}
            aria-pressed={ip === used.ip}
            onClick={() => setDoor(true, ip)}
          >
            {adapter} · {ip}
          </button>
        ))}
      </div>
    </li>
  );
}

/** It unfolds by itself when no phone has got through for a while. */
function Troubles({ addresses, system, reached }: Door) {
  const [unfolded, setUnfolded] = useState(false);
  useEffect(() => {
    const timer = reached ? undefined : setTimeout(() => setUnfolded(true), HELP_AFTER_MS);
    return () => clearTimeout(timer);
  }, [reached]);
  return (
    <details id="troubles" open={unfolded}>
      <summary>{_("A phone cannot get in?")}</summary>
      <ol class="stack">
        <li>
          <b>{_("The same Wi-Fi.")}</b>{" "}
          {_("The phone must be on this computer's Wi-Fi: not on mobile data, a guest Wi-Fi or a VPN.")}
        </li>
        {addresses.length > 1 && <OtherAddresses addresses={addresses} />}
        <li>
          <b>{_("The firewall.")}</b> {firewallSteps(system)}
        </li>
        <li>
          <b>{_("A phone's hotspot.")}</b>{" "}
          {_(
            "Hotels and some routers keep devices apart. Turn on one phone's hotspot, and connect this computer and the other phones to it. Then let phones in again. The game uses no mobile data.",
          )}
        </li>
      </ol>
    </details>
  );
}

export function InvitationCard({ server }: { server: ServerLink }) {
  const [invitation, setInvitation] = useState<Invitation>();
  const seen = door.value;
  // A server that was restarted may have another address.
  useEffect(() => {
    if (table.online) server.invitation().then(setInvitation, ignoreRefusal);
  }, [table.online, seen?.open, seen?.addresses[0]?.ip]);
  useEffect(() => {
    const timer = setInterval(() => door.value && !document.hidden && lookAtDoor(), LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  const link = invitation?.link;
  return (
    <section id="invitation" class="card centered">
      <h2>{invitation && !link ? _("Invite other phones") : _("Scan to join")}</h2>
      {invitation && (
        <div class="stack centered">
          {link ? <LinkToShare link={link} qr={invitation.qr} /> : <WhyNoLink />}
          {/* On the computer's own screen, the address would be one that no phone can open. */}
          {(link || !seen) && (
            <p>
              {_("Or open {site} and type the code", { site: new URL(link ?? location.href).host })}
              <b id="code">{invitation.code}</b>
            </p>
          )}
        </div>
      )}
      {seen?.open && <Troubles {...seen} />}
    </section>
  );
}
