/** Importing a file into the club. */

import { ClubFrame } from "../../lib/club/frame.tsx";
import { confirmed } from "../../lib/dialog.tsx";
import { _, dateInWords, ngettext } from "../../lib/i18n.ts";
import { loadOffer } from "../../lib/offer.tsx";
import { show } from "../../lib/page.tsx";
import { Loading, Problem } from "../../lib/task.tsx";
import { FileView } from "./cells.tsx";
import { Games } from "./games.tsx";
import * as state from "./state.ts";
import { added, choices, pastImports, progress, report, rules, working } from "./state.ts";
import { newGames, Summary } from "./summary.tsx";
import "./import.css";

const offer = new Loading(loadOffer);

function Picker() {
  const { builtIn = [], house = [] } = offer.value.value ?? {};
  function picked({ currentTarget: picker }: { currentTarget: HTMLInputElement }) {
    const chosen = picker.files?.[0];
    // Otherwise choosing the same file again, once corrected, would change nothing.
    if (chosen) state.open(chosen).then(() => picker.form?.reset());
  }
  return (
    <section class="card" id="upload">
      <div>
        <h2>{_("Import a file")}</h2>
        <p class="muted">
          {_(
            "Scores typed into a spreadsheet (XLSX, XLS, ODS or CSV), a game's record, a phone's backup, or a whole club's zip. You see what it holds before anything is added.",
          )}
        </p>
      </div>
      <form>
        <label class="field">
          {_("File to import")}
          <input type="file" name="file" onChange={picked} />
        </label>
      </form>
      <label class="field">
        {_("Rules of its sheets")}
        <select
          name="rules"
          value={rules.value}
          disabled={working.busy.value}
          onChange={({ currentTarget }) => state.chooseRules(currentTarget.value)}
        >
          <option value="">{_("Recognise them")}</option>
          {[...house, ...builtIn].map(({ layout, words }) => (
            <option key={layout.name} value={layout.name}>
              {words.title}
            </option>
          ))}
        </select>
      </label>
      <a id="model" href={`/club/import/model.xlsx?rules=${encodeURIComponent(rules.value)}`}>
        {_("Download a model to fill in")}
      </a>
    </section>
  );
}

/** A text file whose encoding cannot be told may still come from a Mac, or from MS-DOS. */
function Encodings() {
  if (working.refusal.value?.code !== "encoding_unknown") return null;
  const read = (encoding: string) => () => state.choose(["*", `encoding:${encoding}`]);
  return (
    <div class="row wide">
      <button type="button" class="button" onClick={read("mac_roman")}>
        {_("It was saved on a Mac")}
      </button>
      <button type="button" class="button" onClick={read("cp850")}>
        {_("It was saved as MS-DOS text")}
      </button>
    </div>
  );
}

function Preview() {
  const shown = report.value;
  if (!shown) return null;
  return (
    <>
      <Summary report={shown} />
      {!added.value && shown.games.length > 0 && <Games report={shown} />}
      {!added.value && shown.understood && <FileView understood={shown.understood} />}
    </>
  );
}

async function undo(id: number) {
  const text = _("Its games leave the club, and those that it replaced come back.");
  if (await confirmed(_("Undo this import?"), text, _("Undo the import"))) await state.undoImport(id);
}

function PastImports() {
  const imports = pastImports.value.value ?? [];
  if (!imports.length) return null;
  return (
    <section class="card" id="past">
      <h2>{_("Latest imports")}</h2>
      <ul class="plain stack">
        {imports.map(({ id, games }) => (
          <li key={id} class="row spread">
            <span>
              <b>{ngettext("{n} game", "{n} games", games)}</b>
              <br />
              <small>{dateInWords(new Date(id), { hour: "numeric", minute: "2-digit" })}</small>
            </span>
            <button type="button" class="button" disabled={working.busy.value} onClick={() => undo(id)}>
              {_("Undo the import")}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** It stays in view, since a choice is often made far from the count that it changes. */
function Progress() {
  const busy = working.busy.value;
  if (!busy && !choices.value.length) return null;
  return (
    <div id="progress">
      <span id="working" role="status">
        {busy ? progress.value : report.value && newGames(report.value)}
      </span>
      {!busy && (
        <button type="button" id="take-back" class="button" onClick={state.takeBack}>
          {_("Take back my last choice")}
        </button>
      )}
    </div>
  );
}

state.resumeAfterReload();
show(
  <ClubFrame tab="add" title={_("Import a file")} width="medium" open>
    <Picker />
    <Problem of={working} />
    <Encodings />
    <Preview />
    <PastImports />
    <Progress />
  </ClubFrame>,
);
