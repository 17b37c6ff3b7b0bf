/** What the file holds, what is still to decide, and the button that adds it. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { _, ngettext } from "../../lib/i18n.ts";
import { NoteGroup } from "./notes.tsx";
import type { Report } from "./report.ts";
import { ASK_AGAIN, added, addToClub, choose, file, working } from "./state.ts";

export function newGames({ added: count }: Report) {
  if (!count) return _("No new game.");
  if (added.value) return ngettext("{n} game added.", "{n} games added.", count);
  return ngettext("{n} new game.", "{n} new games.", count);
}

function outcomeOf(report: Report) {
  const { updated, known, deleted, belongings } = report;
  const sentences = [
    newGames(report),
    updated &&
      ngettext(
        "{n} corrected game takes the place of its earlier version.",
        "{n} corrected games take the place of their earlier versions.",
        updated,
      ),
    known && ngettext("{n} was in the club already.", "{n} were in the club already.", known),
    deleted && ngettext("{n} was deleted from the club.", "{n} were deleted from the club.", deleted),
    belongings && _("The club's name, players and house rules come too, except where yours differ."),
  ];
  return sentences.filter(Boolean).join(" ");
}

function Decisions({ report: { understood, warnings } }: { report: Report }) {
  const notes = understood?.notes.filter(({ level }) => level !== "warning") ?? [];
  const faulty = understood?.faulty ?? 0;
  const leaves = ngettext(
    "{n} game has a fault, and will be left out.",
    "{n} games have faults, and will be left out.",
    faulty,
  );
  const mayCountOtherwise = faulty > 0 || notes.some(({ topic }) => topic === "sum_disagrees");
  return (
    <>
      {notes.length > 0 && (
        <p>{ngettext("{n} point to settle first.", "{n} points to settle first.", notes.length)}</p>
      )}
      <ul class="plain stack" id="warnings">
        {warnings.map((text) => (
          <li class="notice">{text}</li>
        ))}
      </ul>
      <ul class="plain stack" id="decisions">
        {notes.map((group) => (
          <NoteGroup key={group.topic + group.items[0].text} notes={group} />
        ))}
      </ul>
      {mayCountOtherwise && (
        <small>
          <a href="/house-rules">
            {_("Does your family count differently? Save your house rules, then choose this file again.")}
          </a>
        </small>
      )}
      <small id="caveat">
        {understood?.waits ? _("Answer the questions above first.") : faulty ? leaves : ""}
      </small>
    </>
  );
}

function Remarks({ report: { understood } }: { report: Report }) {
  const remarks = understood?.notes.filter(({ level }) => level === "warning") ?? [];
  const count = remarks.reduce((sum, group) => sum + group.count, 0);
  return (
    <>
      {understood?.recalled && (
        <button
          type="button"
          class="button quiet"
          disabled={working.busy.value}
          onClick={() => choose(ASK_AGAIN)}
        >
          {_("Forget my earlier answers")}
        </button>
      )}
      {count > 0 && (
        <details id="remarks">
          <summary>{ngettext("{n} remark", "{n} remarks", count)}</summary>
          <ul class="plain stack">
            {remarks.map((group) => (
              <NoteGroup key={group.items[0].text} notes={group} />
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

export function Summary({ report }: { report: Report }) {
  const heading = useRef<HTMLHeadingElement>(null);
  const done = added.value;
  const bringsSomething = !done && Boolean(report.added || report.updated || report.belongings);
  const waits = Boolean(report.understood?.waits);
  useLayoutEffect(() => {
    heading.current?.focus({ preventScroll: true });
    heading.current?.closest("section")?.scrollIntoView();
  }, [done]);
  return (
    <section class="card" id="preview">
      <div>
        <h2 ref={heading} tabIndex={-1}>
          {_("What the file holds")}
        </h2>
        <small id="file-name">{file.value?.name}</small>
      </div>
      <p id="outcome" role="status" class={done ? "notice success" : undefined}>
        {outcomeOf(report)}
      </p>
      {!done && <Decisions report={report} />}
      {bringsSomething && (
        <button
          type="button"
          id="confirm"
          class="button primary large"
          disabled={waits || working.busy.value}
          onClick={addToClub}
        >
          {_("Add to the club")}
        </button>
      )}
      {(done || (report.known > 0 && !bringsSomething && !waits)) && (
        <a id="onward" class="button primary large" href="/club">
          {_("See the ranking")}
        </a>
      )}
      {!done && <Remarks report={report} />}
    </section>
  );
}
