/** Typing a paper game's names and totals, or correcting them. */

import { boxName } from "../../lib/box-names.ts";
import { ClubFrame } from "../../lib/club/frame.tsx";
import { gameId } from "../../lib/club/game.ts";
import { _ } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import { Kit } from "../../lib/kit.ts";
import { MAX_SEATS } from "../../lib/limits.ts";
import { NameChoices, NameField } from "../../lib/names/field.tsx";
import { show } from "../../lib/page.tsx";
import { Loaded, Loading, Problem, Task } from "../../lib/task.tsx";
import { BLANK, changeLine, date, isUsed, lines, loadForm, rules, save, today } from "./form.ts";
import "./add.css";

const form = new Loading(loadForm);
const saving = new Task();
const heading = gameId ? _("Edit the game") : _("Add a paper game");

function Boxes({ kit, place }: { kit: Kit; place: number }) {
  const { boxes } = lines.value[place];
  const labels = kit.layout.boxes.map(({ name }) => [name, boxName(kit, name)]);
  if (kit.layout.extra_yam) labels.push(["extra_yams", _("Number of extra Yams")]);
  return (
    <details>
      <summary>{_("Correct a box; the total will follow")}</summary>
      {labels.map(([box, label]) => (
        <label key={box}>
          {label}
          <input
            data-box={box}
            type="number"
            inputMode="numeric"
            value={boxes?.[box] ?? ""}
            onInput={({ currentTarget }) =>
              changeLine(place, { boxes: { ...boxes, [box]: currentTarget.value } })
            }
          />
        </label>
      ))}
    </details>
  );
}

/** A line is blank or whole, and one at least is whole. */
function PlayerLine({ place, names, kit }: { place: number; names: string[]; kit: Kit | null }) {
  const line = lines.value[place];
  const required = lines.value.some(isUsed) ? isUsed(line) : place === 0;
  return (
    <div class="line">
      <NameField
        name="name"
        value={line.name}
        onChange={(name) => changeLine(place, { name })}
        label={_("Player {number}", { number: place + 1 })}
        known={names}
        taken={lines.value.filter((_line, at) => at !== place).map(({ name }) => name)}
        choices={false}
        required={required}
      />
      <input
        name="total"
        type="number"
        inputMode="numeric"
        aria-label={_("Total of player {number}", { number: place + 1 })}
        value={line.total}
        disabled={Boolean(line.boxes)}
        required={required}
        onInput={({ currentTarget }) => changeLine(place, { total: currentTarget.value })}
      />
      {kit && line.boxes && <Boxes kit={kit} place={place} />}
    </div>
  );
}

function addLine(name = "") {
  const free = name ? lines.value.findIndex((line) => !line.name) : -1;
  if (free >= 0) changeLine(free, { name });
  else if (lines.value.length < MAX_SEATS) lines.value = [...lines.value, { ...BLANK, name }];
}

function Form({ names, offered, edited }: Awaited<ReturnType<typeof loadForm>>) {
  const kit = edited && new Kit(edited.kit);
  const isTwin = saving.refusal.value?.code === "game_already_there";
  return (
    <form id="typed" class="card" onSubmit={saving.submitting(save)}>
      <div>
        <h2>{heading}</h2>
        <p class="muted">
          {edited ? _("To remove a player, clear her line.") : _("Names and totals are enough.")}
        </p>
      </div>
      <div class="totals">
        <div class="headings" aria-hidden="true">
          <b>{_("Name")}</b>
          <b>{_("Total")}</b>
        </div>
        {lines.value.map((_line, place) => (
          <PlayerLine place={place} names={names} kit={kit} />
        ))}
        <NameChoices known={names} taken={lines.value.map(({ name }) => name)} onPick={addLine} />
        {lines.value.length < MAX_SEATS && (
          <button id="one-more" type="button" class="button quiet" onClick={() => addLine()}>
            <Icon name="plus" />
            {_("One more player")}
          </button>
        )}
      </div>
      <div class="grid">
        <label class="field">
          {_("Rules")}
          <select
            name="rules"
            value={rules.value}
            disabled={edited?.sheets.some(Boolean)}
            onChange={({ currentTarget }) => {
              rules.value = currentTarget.value;
            }}
          >
            {offered.map(({ value, title }) => (
              <option key={value} value={value}>
                {title}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          {_("Date, if known")}
          <input
            name="date"
            type="date"
            min="1900-01-01"
            max={edited ? undefined : today}
            value={date.value}
            onInput={({ currentTarget }) => {
              date.value = currentTarget.value;
            }}
          />
        </label>
      </div>
      <Problem of={saving} />
      {isTwin && (
        <label id="again" class="check">
          <input type="checkbox" name="again" />
          {_("It is another game: add it all the same")}
        </label>
      )}
      <button id="save" type="submit" class="button primary large">
        {edited ? _("Save") : _("Add to the club")}
      </button>
      {edited && (
        <a class="button" href={`/club/games/${gameId}`}>
          {_("Cancel")}
        </a>
      )}
    </form>
  );
}

show(
  <ClubFrame tab={gameId ? "history" : "add"} title={heading} width="medium" open={!gameId}>
    <Loaded from={form}>{(loaded) => <Form {...loaded} />}</Loaded>
    {!gameId && (
      <section class="card">
        <h2>{_("Years of sheets?")}</h2>
        <p>
          {_("Type them into a spreadsheet, box by box or only the totals, and import them all at once.")}
        </p>
        <a class="button" href="/club/import">
          {_("Import a file")}
        </a>
      </section>
    )}
  </ClubFrame>,
);
