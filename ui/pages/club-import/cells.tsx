/** The file's tables, with the role of each line and column. Every cell can be corrected. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { _ } from "../../lib/i18n.ts";
import { correctCell, pickAnswer } from "./dialogs.tsx";
import type { Block, Part, Understood } from "./report.ts";
import { pointed, working } from "./state.ts";

const BLOCK_ROLES = { grid: ["games", "totals", "left_out"], list: ["games", "left_out"] };

const lettersOf = ({ place }: Part) => place.replace(/.*:([A-Z]+)\d+$/s, "$1");
const numberOf = ({ place }: Part) => place.replace(/.*:[A-Z]+(\d+)$/s, "$1");

interface RoleProps {
  part: Part;
  /** As `Column B`. */
  name: string;
  short: string;
  offered: string[];
  words: Understood;
}

function Role({ part, name, short, offered, words: { roles, reasons } }: RoleProps) {
  const labels = Object.fromEntries(offered.map((role) => [role, roles[role]]));
  return (
    <button
      type="button"
      class="role"
      data-role={part.role}
      aria-label={`${name} · ${roles[part.role]}`}
      disabled={working.busy.value}
      onClick={() => pickAnswer(part.place, name, reasons[part.reason], labels, part.role)}
    >
      <small>{short}</small> {roles[part.role]}
    </button>
  );
}

function Cell({
  tab,
  address,
  text,
  unread,
}: {
  tab: string;
  address: string;
  text: string;
  unread: boolean;
}) {
  const button = useRef<HTMLButtonElement>(null);
  const target = pointed.value;
  const isPointed = target?.tab === tab && target.cell === address;
  useLayoutEffect(() => {
    if (!isPointed) return;
    button.current?.focus({ preventScroll: true });
    button.current?.scrollIntoView({ block: "center", inline: "nearest" });
  }, [target, isPointed]);
  return (
    <td class={`${unread ? "unread" : ""} ${isPointed ? "pointed" : ""}`}>
      <button
        type="button"
        ref={button}
        aria-label={`${address} ${text}`}
        onClick={() => working.busy.peek() || correctCell(tab, address, text)}
      >
        {text}
      </button>
    </td>
  );
}

function Table({ tab, block, words }: { tab: string; block: Block; words: Understood }) {
  const range = block.place.slice(tab.length + 1);
  const name = _("Table {range}", { range });
  const isOut = (part: Part) => part.role === "left_out";
  return (
    <div class="stack block">
      <Role part={block} name={name} short={range} offered={BLOCK_ROLES[block.kind]} words={words} />
      <div class="scroll">
        <table class="cells" aria-label={name}>
          <thead>
            <tr>
              <td />
              {block.columns.map((column) => (
                <th key={column.place} scope="col">
                  <Role
                    part={column}
                    name={_("Column {letters}", { letters: lettersOf(column) })}
                    short={lettersOf(column)}
                    offered={block.column_roles}
                    words={words}
                  />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {block.rows.map((row) => (
              <tr key={row.place}>
                <th scope="row">
                  <Role
                    part={row}
                    name={_("Line {number}", { number: numberOf(row) })}
                    short={numberOf(row)}
                    offered={block.row_roles}
                    words={words}
                  />
                </th>
                {block.columns.map((column, at) => (
                  <Cell
                    key={column.place}
                    tab={tab}
                    address={lettersOf(column) + numberOf(row)}
                    text={row.cells[at]}
                    unread={[block, row, column].some(isOut)}
                  />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {block.cut && <small>{_("The rest of this table is read too, but not shown.")}</small>}
    </div>
  );
}

export function FileView({ understood }: { understood: Understood }) {
  const { tabs } = understood;
  const tab = tabs.find(({ name }) => name === pointed.value?.tab) ?? tabs[0];
  if (!tab) return null;
  return (
    <section class="card" id="understood">
      <div>
        <h2>{_("How it was understood")}</h2>
        <p class="muted">{_("Tap a cell to correct it, or the role of a line or a column to change it.")}</p>
      </div>
      {tabs.length > 1 && (
        <label class="field">
          {_("Tab")}
          <select
            value={tab.name}
            onChange={({ currentTarget }) => {
              pointed.value = { tab: currentTarget.value };
            }}
          >
            {tabs.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
      {tab.blocks.map((block) => (
        <Table key={block.place} tab={tab.name} block={block} words={understood} />
      ))}
    </section>
  );
}
