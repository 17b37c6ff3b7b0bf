/** What surrounds every page but the table: the menu, and the links at the foot. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { DoorButton } from "./door.tsx";
import { _, language } from "./i18n.ts";
import { Icon } from "./icon.tsx";
import { installOffer } from "./installing.ts";
import { remember } from "./memory.ts";
import { pageAddress, served } from "./places.ts";

const YEAR_S = 365 * 24 * 3600;

/** It keeps the page's place: its fragment, which may hold a key or a position, and what its history entry holds. */
export function LanguageSwitch({ class: look }: { class?: string }) {
  const [code, name] = language === "fr" ? ["en", "English"] : ["fr", "Français"];
  function address() {
    const here = new URL(location.href);
    here.searchParams.set("lang", code); // In case nothing can be remembered.
    return here.href;
  }
  function choose(event: MouseEvent) {
    event.preventDefault();
    remember("language", code);
    // biome-ignore lint/suspicious/noDocumentCookie: plain http has no other way.
    if (served) document.cookie = `yam_lang=${code}; path=/; max-age=${YEAR_S}; samesite=lax`;
    history.replaceState(history.state, "", address());
    location.reload();
  }
  return (
    <a class={look} lang={code} data-language={code} href={address()} onClick={choose}>
      <Icon name="globe" />
      {name}
    </a>
  );
}

function InstallButton() {
  const offer = installOffer.value;
  function install() {
    installOffer.value = null;
    offer?.prompt();
  }
  return (
    <button id="install" type="button" class="button quiet" hidden={!offer} onClick={install}>
      <Icon name="download" />
      {_("Install")}
    </button>
  );
}

export function useTitle(title: string | undefined) {
  useLayoutEffect(() => {
    document.title = title ? `${title} · Yam` : "Yam";
  }, [title]);
}

interface Props {
  title?: string;
  /** The entry of the menu that the page comes under. */
  section?: "play" | "rules" | "past" | "print";
  width?: "narrow" | "medium";
  children: ComponentChildren;
}

export function Frame({ title, section, width, children }: Props) {
  useTitle(title);
  const entries = [
    ["play", pageAddress(""), _("Play")],
    ["rules", pageAddress("rules"), _("Rules")],
    served ? ["past", "/club", _("Club")] : ["past", pageAddress("history"), _("Games")],
    ["print", pageAddress("print"), _("Print")],
  ];
  return (
    <>
      <header class="site">
        <a class="brand" href={pageAddress("")}>
          <Icon name="crown" />
          Yam
        </a>
        <nav aria-label={_("Pages")}>
          {entries.map(([name, address, label]) => (
            <a href={address} aria-current={name === section ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
      </header>
      <main class={`page ${width ?? ""}`}>{children}</main>
      <footer class="site">
        <a href={pageAddress("help")}>{_("Help")}</a>
        <a href={pageAddress("challenge")}>{_("Challenges")}</a>
        <a href={pageAddress("adviser")}>{_("Adviser")}</a>
        <a href={pageAddress("guide")}>{_("How to win")}</a>
        {served && <a href={pageAddress("history")}>{_("This phone's games")}</a>}
        <InstallButton />
        <LanguageSwitch />
        <DoorButton />
      </footer>
    </>
  );
}
