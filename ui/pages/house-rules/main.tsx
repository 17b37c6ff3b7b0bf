/** House rules: a form that starts from other rules, and saves, downloads or loads them. */

import { effect } from "@preact/signals";
import { request } from "../../lib/api.ts";
import { Frame } from "../../lib/frame.tsx";
import { _ } from "../../lib/i18n.ts";
import { show } from "../../lib/page.tsx";
import { Loaded, Loading } from "../../lib/task.tsx";
import { draft, type Editor, revision, startFrom } from "./draft.ts";
import { SavedRules, typedName } from "./saved.tsx";
import { Workshop } from "./workshop.tsx";
import "./style.css";

const query = new URLSearchParams(location.search);

/** A phone may reload a tab that was left for a moment. The history entry lasts exactly as long as the tab. */
function keepDraftInHistory() {
  if (history.state && !query.has("saved")) {
    Object.assign(draft, { rules: history.state.rules, origin: history.state.origin });
    typedName.value = history.state.name;
  }
  let timer = 0;
  effect(() => {
    const kept = {
      revision: revision.value,
      name: typedName.value,
      rules: draft.rules,
      origin: draft.origin,
    };
    // Safari refuses more than a few changes of the history a second.
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(kept, ""), 100);
  });
}

async function load() {
  const editor = await request<Editor>(`/api/house-rules/editor${location.search}`);
  startFrom(editor);
  typedName.value = editor.name;
  keepDraftInHistory();
  return editor;
}

const state = new Loading(load);

show(
  <Frame title={_("House rules")}>
    <h1>{_("House rules")}</h1>
    <Loaded from={state}>
      {(editor) => (
        <>
          {editor.starts.house.length > 0 && (
            <SavedRules
              names={editor.starts.house.map(([name]) => name)}
              justSaved={query.has("saved") && editor.name}
            />
          )}
          <Workshop editor={editor} />
        </>
      )}
    </Loaded>
  </Frame>,
);
