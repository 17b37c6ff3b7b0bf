/** The first question: who is playing? */

import { useLayoutEffect, useRef } from "preact/hooks";
import { _, botName } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import { MAX_SEATS } from "../../lib/limits.ts";
import { NameChoices, NameField } from "../../lib/names/field.tsx";
import { BOT_LEVELS, choices, choose, typedNames } from "./choices.ts";

const stars = (level: string) => "★".repeat(BOT_LEVELS.indexOf(level) + 1);

function Remove({ name, onClick }: { name: string; onClick: () => void }) {
  return (
    <button
      type="button"
      class="button quiet remove"
      aria-label={`${_("Remove")} ${name}`.trim()}
      onClick={onClick}
    >
      <Icon name="close" />
    </button>
  );
}

export function Players() {
  const { names, bots } = choices.value;
  const isFull = names.length + bots.length >= MAX_SEATS;
  const fields = useRef<(HTMLInputElement | null)[]>([]).current;
  const adder = useRef<HTMLButtonElement>(null);
  const focusLast = useRef(false);
  useLayoutEffect(() => {
    if (focusLast.current) fields[names.length - 1]?.focus();
    focusLast.current = false;
  });

  function rename(place: number, name: string) {
    const changed = [...choices.peek().names];
    changed[place] = name;
    choose({ names: changed });
  }

  function addLine() {
    focusLast.current = true;
    rename(names.length, "");
  }

  function remove(place: number) {
    choose({ names: names.filter((_name, other) => other !== place) });
    adder.current?.focus();
  }

  /** Enter goes on to the next name. On an empty line it starts the game. */
  function goOn(event: KeyboardEvent, place: number) {
    const isLast = place + 1 === names.length;
    if (event.key !== "Enter" || !names[place].trim() || (isLast && isFull)) return;
    event.preventDefault();
    if (isLast) addLine();
    else fields[place + 1]?.focus();
  }

  const emptyLine = names.findIndex((name) => !name.trim());
  return (
    <section id="who" aria-labelledby="players-title">
      <h2 id="players-title">{_("Who is playing?")}</h2>
      <ol id="names" class="plain">
        {names.map((name, place) => (
          <li>
            <NameField
              value={name}
              label={_("Player {n}", { n: place + 1 })}
              placeholder={place ? _("Player {n}", { n: place + 1 }) : _("Your first name")}
              taken={names.filter((_name, other) => other !== place)}
              choices={false}
              inputRef={(field) => {
                fields[place] = field;
              }}
              onChange={(typed) => rename(place, typed)}
              onKeyDown={(event) => goOn(event, place)}
            />
            {names.length > 1 && <Remove name={name} onClick={() => remove(place)} />}
          </li>
        ))}
        {bots.map((level) => (
          <li class="bot" data-bot={level}>
            <span class="name">
              {botName(level)} <small aria-hidden="true">{stars(level)}</small>
            </span>
            <Remove
              name={botName(level)}
              onClick={() => choose({ bots: bots.filter((other) => other !== level) })}
            />
          </li>
        ))}
      </ol>
      {(!isFull || emptyLine >= 0) && (
        <NameChoices
          taken={typedNames.value}
          onPick={(name) => rename(emptyLine < 0 ? names.length : emptyLine, name)}
        />
      )}
      <div class="adders">
        <button
          id="add-player"
          ref={adder}
          type="button"
          class="button"
          data-repeats
          disabled={isFull}
          onClick={addLine}
        >
          + {_("A player")}
        </button>
        <select
          id="add-bot"
          class="button"
          aria-label={_("Add a bot")}
          disabled={isFull || bots.length === BOT_LEVELS.length}
          value=""
          onChange={({ currentTarget }) => choose({ bots: [...bots, currentTarget.value] })}
        >
          <option value="">+ {_("A bot")}</option>
          {BOT_LEVELS.filter((level) => !bots.includes(level)).map((level) => (
            <option key={level} value={level}>
              {botName(level)} {stars(level)}
            </option>
          ))}
        </select>
      </div>
    </section>
  );
}
