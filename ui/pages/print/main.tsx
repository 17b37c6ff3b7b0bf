/** The sheet to photocopy: the server's PDF, or with no server the browser's own printing. */

import { effect, signal } from "@preact/signals";
import { request } from "../../lib/api.ts";
import { Frame } from "../../lib/frame.tsx";
import { _, language } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import type { Kit } from "../../lib/kit.ts";
import { recall, remember } from "../../lib/memory.ts";
import { askedKit, loadOffer, RulesPicker } from "../../lib/offer.tsx";
import { show } from "../../lib/page.tsx";
import { alone, serverOrPhone } from "../../lib/presence.ts";
import { printBlankSheets } from "../../lib/printout.tsx";
import { Segments } from "../../lib/segments.tsx";
import { Sheet } from "../../lib/sheet.tsx";
import { Loaded, Loading } from "../../lib/task.tsx";
import { showRefusal } from "../../lib/toast.tsx";

const MOST_PAGES = 50;

const options = signal({
  names: recall("printed_names", ""),
  grids: 0,
  paper: "a4",
  lang: language,
  summary: false,
});
/** By paper size: without the summary, then with it. */
const mostGrids = signal<Record<string, number[] | undefined>>({});

function choose(changes: Partial<typeof options.value>) {
  options.value = { ...options.value, ...changes };
  remember("printed_names", options.value.names);
}

async function load() {
  const offer = await loadOffer();
  const chosen = signal(askedKit(offer));
  effect(() => {
    const kit = chosen.value;
    async function askServer() {
      const query = new URLSearchParams({ rules: kit.layout.name });
      const most = await request<typeof mostGrids.value>(`/api/print/most-grids?${query}`);
      if (kit === chosen.peek()) mostGrids.value = most;
    }
    serverOrPhone(askServer, async () => {}).catch(showRefusal);
  });
  return { offer, chosen };
}

function printHere(event: SubmitEvent, kit: Kit) {
  event.preventDefault();
  const names = options.value.names.split(/[,\n]/).map((name) => name.trim());
  const pages = Number(new FormData(event.currentTarget as HTMLFormElement).get("pages"));
  printBlankSheets(kit, names.filter(Boolean), pages, options.value.summary);
}

/** What only the PDF can do. */
function PdfOptions() {
  const { grids, paper, lang, summary } = options.value;
  const most = mostGrids.value[paper]?.[Number(summary)] ?? 0;
  return (
    <>
      <label class="field">
        {_("Grids per page")}
        <select
          name="grids"
          value={Math.min(grids, most)}
          onChange={({ currentTarget }) => choose({ grids: currentTarget.selectedIndex })}
        >
          <option value="0">{_("As many as fit comfortably")}</option>
          {Array.from({ length: most }, (_hole, index) => (
            <option value={index + 1}>{index + 1}</option>
          ))}
        </select>
      </label>
      <Segments
        name="paper"
        legend={_("Paper size")}
        choices={{ a4: "A4", letter: "US Letter" }}
        value={paper}
        onChange={(paper) => choose({ paper })}
      />
      <Segments
        name="lang"
        legend={_("Language of the sheet")}
        choices={{ fr: "Français", en: "English" }}
        value={lang}
        onChange={(lang) => choose({ lang })}
      />
    </>
  );
}

function Print({ offer, chosen }: Awaited<ReturnType<typeof load>>) {
  const kit = chosen.value;
  const { names, summary } = options.value;
  return (
    <div class="with-aside">
      <section class="card">
        <RulesPicker offer={offer} chosen={chosen} />
        <form
          id="print"
          class="stack"
          action="/print/sheet.pdf"
          onSubmit={(event) => alone.value && printHere(event, kit)}
        >
          <input type="hidden" name="rules" value={kit.layout.name} />
          <button type="submit" class="button primary large">
            <Icon name="printer" />
            {alone.value ? _("Print the sheets") : _("Open the PDF")}
          </button>
          <h2>{_("Options")}</h2>
          <label class="field">
            {_("Names")}
            <textarea
              name="names"
              rows={2}
              maxLength={1000}
              autocapitalize="words"
              spellcheck={false}
              value={names}
              onInput={({ currentTarget }) => choose({ names: currentTarget.value })}
            />
            <small>
              {_("One for each grid, separated by commas. Leave this empty to write them by hand.")}
            </small>
          </label>
          <div class="grid">
            <label class="field">
              {_("Number of pages")}
              <input
                name="pages"
                type="number"
                inputMode="numeric"
                defaultValue="1"
                min={1}
                max={MOST_PAGES}
                required
              />
            </label>
            {!alone.value && <PdfOptions />}
          </div>
          <label class="check">
            <input
              type="checkbox"
              name="summary"
              checked={summary}
              onChange={() => choose({ summary: !summary })}
            />
            {_("Add a summary of the rules")}
          </label>
          <button type="submit" class="button">
            <Icon name="printer" />
            {alone.value ? _("Print with these options") : _("Open with these options")}
          </button>
        </form>
      </section>
      <div class="stack">
        <Sheet kit={kit} />
        {!alone.value && (
          <a
            id="change"
            class="button"
            href={`/house-rules?${new URLSearchParams({ rules: kit.layout.name })}`}
          >
            {_("Change these rules")}
          </a>
        )}
      </div>
    </div>
  );
}

const state = new Loading(load);

show(
  <Frame title={_("The sheet to photocopy")} section="print">
    <div>
      <h1>{_("The sheet to photocopy")}</h1>
      <p class="muted">{_("Black on white, with little ink and boxes big enough for a pen.")}</p>
    </div>
    <Loaded from={state}>{(loaded) => <Print {...loaded} />}</Loaded>
  </Frame>,
);
