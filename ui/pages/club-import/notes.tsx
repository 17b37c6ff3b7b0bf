/** Questions, faults and remarks, kind by kind. */

import { useSignal } from "@preact/signals";
import { _, ngettext } from "../../lib/i18n.ts";
import { correctCell, pickAnswer, setDate } from "./dialogs.tsx";
import type { Note, Notes } from "./report.ts";
import { choose, pointed, working } from "./state.ts";

const SHOWN_AT_FIRST = 2;

function Action({ label, onClick }: { label: string; onClick: () => unknown }) {
  return (
    <button type="button" class="action" disabled={working.busy.value} onClick={onClick}>
      {label}
    </button>
  );
}

function Item({ note, notes }: { note: Note; notes: Notes }) {
  const { text, place, tab, cell, value } = note;
  const labels = Object.fromEntries(note.answers.map((answer) => [answer, notes.answers[answer]]));
  const hasOwnAnswers = note.answers.length > 0 && (notes.count > 1 || !notes.topic);
  const show = () => {
    pointed.value = { tab: tab as string, cell: cell as string };
  };
  return (
    <li>
      <p>{text}</p>
      <div class="actions">
        {tab && cell && value !== null && (
          <Action label={_("Correct the cell")} onClick={() => correctCell(tab, cell, value)} />
        )}
        {note.takes_a_date && <Action label={_("Set the date")} onClick={() => setDate(place, null)} />}
        {hasOwnAnswers && (
          <Action
            label={_("Decide for this one")}
            onClick={() => pickAnswer(place, _("For this one alone"), text, labels)}
          />
        )}
        {tab && cell && <Action label={_("Show it")} onClick={show} />}
      </div>
    </li>
  );
}

export function NoteGroup({ notes }: { notes: Notes }) {
  const { level, topic, count, items, answers } = notes;
  const most = useSignal(SHOWN_AT_FIRST);
  const hidden = count - Math.min(most.value, items.length);
  const more = ngettext("{n} more like this", "{n} more like this", hidden);
  const showAll = () => {
    most.value = items.length;
  };
  return (
    <li class={`note notice ${level} ${level === "fault" ? "error" : ""}`}>
      <ul class="plain">
        {items.slice(0, most.value).map((note) => (
          <Item key={note.text} note={note} notes={notes} />
        ))}
      </ul>
      {hidden > 0 && (most.value < items.length ? <Action label={more} onClick={showAll} /> : <p>{more}</p>)}
      {topic && count > 1 && (
        <b>{level === "fault" ? _("For every fault:") : _("For all {count}:", { count })}</b>
      )}
      {topic && (
        <div class="answers">
          {Object.entries(answers).map(([answer, label]) => (
            <button
              key={answer}
              type="button"
              class="button"
              disabled={working.busy.value}
              onClick={() => choose([topic, answer])}
            >
              {label}
            </button>
          ))}
        </div>
      )}
    </li>
  );
}
