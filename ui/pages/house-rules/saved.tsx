/** The club's saved rules: their list, and saving the draft among them. */

import { signal } from "@preact/signals";
import { request } from "../../lib/api.ts";
import { ask, confirmed, Dialog } from "../../lib/dialog.tsx";
import { giveFile } from "../../lib/files.tsx";
import { _ } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import { Problem, Task } from "../../lib/task.tsx";
import { draft, limits, revision, type Saved } from "./draft.ts";
import { faultOf } from "./fields.tsx";
import { preview, sendDraft } from "./judging.ts";

const PATH = "/api/club/rules";

export const typedName = signal("");
export const saving = new Task();

const isAlike = (one: string, other: string) =>
  !one.localeCompare(other.replace(/\s+/g, " "), "fr", { sensitivity: "base" });

function forget(name: string) {
  return request(`${PATH}?${new URLSearchParams({ name })}`, { method: "DELETE" });
}

function askWhetherToRename(old: string, name: string) {
  return ask<"both" | "rename">("confirm", _("Save these rules"), (answer) => (
    <>
      <p>{_("Rename “{old}” to “{name}”, or keep both?", { old, name })}</p>
      <div class="row">
        <button type="button" class="button" onClick={() => answer("both")}>
          {_("Keep both")}
        </button>
        <button type="button" class="button" onClick={() => answer("rename")}>
          {_("Rename")}
        </button>
      </div>
    </>
  ));
}

/** The name as saved, or null if she thought better of it. */
async function save(name: string) {
  const existing = await request<Saved[]>(PATH);
  const replaced = existing.find((saved) => isAlike(saved.name, name));
  const origin = existing.find((saved) => saved.name === draft.origin?.name);
  if (replaced && JSON.stringify(replaced) !== JSON.stringify(draft.origin)) {
    const question =
      replaced === origin
        ? _("“{name}” has been saved with other changes since this form was opened. Replace them?", {
            name: replaced.name,
          })
        : _("The club already has rules named “{name}”. Replace them?", { name: replaced.name });
    if (!(await confirmed(_("Save these rules"), question, _("Replace")))) return null;
  }
  const renamed = origin !== replaced && origin?.name;
  const fate = renamed ? await askWhetherToRename(renamed, name) : "both";
  if (!fate) return null;
  draft.origin = await sendDraft<Saved>(PATH, name);
  revision.value++;
  if (renamed && fate === "rename") await forget(renamed);
  return draft.origin.name;
}

async function keep(fields: FormData) {
  const name = typedName.value.trim();
  if (fields.get("way") === "download") {
    const { toml, file_name } = await preview(name);
    return giveFile(new File([toml], file_name, { type: "application/toml" }));
  }
  const rules = await save(name);
  if (!rules) return;
  const query = new URLSearchParams({ rules });
  scrollTo(0, 0); // Loading the same address again would keep the place, out of sight of the confirmation.
  location.assign(fields.get("way") === "save" ? `/house-rules?${query}&saved=1` : `/?${query}`);
}

export function SaveDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog id="keep" title={_("Save these rules")} onClose={onClose}>
      <form class="stack" onSubmit={saving.submitting(keep)}>
        <label class="field">
          {_("Name of these rules")}
          <input
            required
            autofocus
            autocomplete="off"
            maxLength={limits.title}
            placeholder={_("Sunday Yam")}
            value={typedName.value}
            ref={faultOf(!typedName.value.trim() && _("Give these rules a name."))}
            onInput={({ currentTarget }) => {
              typedName.value = currentTarget.value;
            }}
          />
          <small>{_("Games already played keep their rules.")}</small>
        </label>
        <Problem id="keep-refusal" of={saving} />
        <button type="submit" id="save-and-play" class="button primary large">
          {_("Save and play")}
        </button>
        <div class="row">
          <button type="submit" id="save" class="button" name="way" value="save">
            {_("Save")}
          </button>
          <button type="submit" id="download" class="button" name="way" value="download">
            {_("Download")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

async function remove(name: string) {
  const question = _("Delete “{name}”? Games already played keep their rules.", { name });
  if (!(await confirmed(_("House rules"), question, _("Delete")))) return;
  await forget(name);
  location.replace("/house-rules");
}

function SavedLine({ name }: { name: string }) {
  const query = new URLSearchParams({ rules: name });
  const labelled = (label: string) => ({ title: label, "aria-label": label });
  return (
    <li>
      <h3>{name}</h3>
      <div class="row">
        <a class="button primary" href={`/?${query}`}>
          {_("Play")}
        </a>
        <a class="button" href={`/house-rules?${query}#workshop`}>
          {_("Edit")}
        </a>
        <a class="button quiet" href={`/print?${query}`} {...labelled(_("Print"))}>
          <Icon name="printer" />
        </a>
        <a class="button quiet" href={`/house-rules/rules.toml?${query}`} {...labelled(_("Download"))}>
          <Icon name="download" />
        </a>
        <button
          type="button"
          class="button quiet danger"
          onClick={() => remove(name)}
          {...labelled(_("Delete"))}
        >
          <Icon name="trash" />
        </button>
      </div>
    </li>
  );
}

export function SavedRules({ names, justSaved }: { names: string[]; justSaved: string | false }) {
  return (
    <section id="saved" class="card">
      <h2>{_("Your club's rules")}</h2>
      {justSaved && (
        <p class="notice success" role="status">
          {_("“{name}” is saved.", { name: justSaved })}
        </p>
      )}
      <ul class="plain">
        {names.map((name) => (
          <SavedLine name={name} />
        ))}
      </ul>
    </section>
  );
}
