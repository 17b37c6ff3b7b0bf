/** The top bar: whose turn it is, and the buttons beside it. */

import { ask } from "../../../lib/dialog.tsx";
import { _ } from "../../../lib/i18n.ts";
import { Icon, type IconName } from "../../../lib/icon.tsx";
import { pageAddress } from "../../../lib/places.ts";
import { HintButton, TipInBar } from "../coach/index.tsx";
import { flag, Later, useFacts } from "../drawing.tsx";
import { layout } from "../screen.ts";
import { table } from "../table.ts";
import { BotFace } from "./bot-face.tsx";
import { charmsOpen, rivalToCharm } from "./charms.tsx";
import { Tabs } from "./tabs.tsx";

export function Brand() {
  return (
    <a class="brand" href={pageAddress("")}>
      <Icon name="crown" />
      Yam
    </a>
  );
}

export function Offline() {
  return (
    <p id="offline" role="alert" hidden={table.online}>
      {_("Connection lost…")}
    </p>
  );
}

type ToolProps = { icon: IconName; label: string } & preact.ButtonHTMLAttributes<HTMLButtonElement>;

export function Tool({ icon, label, ...attributes }: ToolProps) {
  return (
    <button type="button" class="tool" aria-label={label} title={label} {...attributes}>
      <Icon name={icon} />
    </button>
  );
}

/** The cup acts for the sheet in view. It brings nobody else back. */
function seatForBreak() {
  const seats = table.mine.filter((seat) => !seat.finished && table.may(seat.away ? "back" : "break", seat));
  return seats.find((seat) => seat === table.viewed) ?? seats.find((seat) => !seat.away) ?? seats.at(0);
}

function BreakButton() {
  const { name, away } = useFacts(() => ({ name: seatForBreak()?.name, away: seatForBreak()?.away }));
  if (!name) return null;
  const label = away ? _("{name} is back", { name }) : _("A break for {name}", { name });
  const press = () => table.send(away ? "back" : "break", seatForBreak());
  return <Tool id="break" icon="cup" label={label} data-on={flag(away)} onClick={press} />;
}

function CharmsButton() {
  if (!useFacts(() => Boolean(rivalToCharm()))) return null;
  const open = charmsOpen.value;
  function toggle() {
    charmsOpen.value = !open;
  }
  return <Tool id="charm" icon="wand" label={_("Gri-gris")} aria-expanded={open} onClick={toggle} />;
}

function openMenu() {
  ask("menu", _("Menu"), () => (
    <Later load={() => import("../menu/menu.tsx")}>{({ Menu }) => <Menu />}</Later>
  ));
}

function Turn() {
  const { text, bot } = useFacts(() => {
    const { active, settings, seats } = table.state;
    if (settings.order === "race" && active.length > 1) return { text: _("Everyone plays") };
    const up = seats.find((seat) => table.isUp(seat));
    return { text: up && _("{name}’s turn", { name: up.name }), bot: !settings.clock_s && up?.bot };
  });
  return (
    <p id="turn" class="name">
      {bot && <BotFace level={bot} />}
      {text}
    </p>
  );
}

export function Bar() {
  const playing = table.status === "playing";
  return (
    <div id="bar">
      <Brand />
      {playing && (layout.value === "grid" ? <Turn /> : <Tabs />)}
      {playing && <TipInBar />}
      <Offline />
      <HintButton />
      <CharmsButton />
      <BreakButton />
      <Tool id="open-menu" icon="menu" label={_("Menu")} onClick={openMenu} />
    </div>
  );
}
