/** A spreadsheet as it was understood: its notes, and its tables with a role on each line and column. */

import { button, element, find, setText } from "../shared/dom.js";
import { _, ngettext } from "../shared/i18n.js";

/**
 * @typedef {[place: string, answer: string]} Choice
 * @typedef {{text: string, place: string, answers: string[], tab: string | null, cell: string | null}} Note
 * @typedef {{level: "fault" | "question" | "warning", count: number, items: Note[]}} Group
 * @typedef {{place: string, role: string, reason: string}} Part
 * @typedef {Part & {kind: string, rules?: string, boxes?: Record<string, string>, cut: boolean, row_answers: string[],
 *   column_answers: string[], columns: Part[], rows: (Part & {cells: [text: string, unread: boolean][]})[]}} Block
 * @typedef {Record<string, string>} Words
 * @typedef {{faulty: number, notes: Group[], tabs: {name: string, troubled: boolean, blocks: Block[]}[],
 *   roles: Words, answers: Words, reasons: Words}} Understood
 */

const dialog = /** @type {HTMLDialogElement} */ (find("#role"));
const tabs = /** @type {HTMLSelectElement} */ (find("#tabs select"));

/** The first cell of a place such as `Noël!B2:B9`, as its letters and its number. @param {string} place */
function corner(place) {
  return [...(place.slice(place.lastIndexOf("!") + 1).match(/[A-Z]+|\d+/g) ?? [])];
}

export class FileView {
  /** @param {Understood} file @param {(choices: Choice[]) => void} choose @param {Words} ruleSets titles by answer */
  constructor(file, choose, ruleSets) {
    this.file = file;
    this.choose = choose;
    this.ruleSets = ruleSets;
  }

  /** The tab that was open stays so, if the file has it. */
  draw() {
    const { notes, tabs: all } = this.file;
    const listed = (/** @type {boolean} */ warnings) =>
      notes.filter(({ level }) => (level === "warning") === warnings).map((group) => this.group(group));
    find("#decisions").replaceChildren(...listed(false));
    find("#warnings").replaceChildren(...listed(true));
    const open = all.find(({ name }) => name === tabs.value) ?? all.find((tab) => tab.troubled) ?? all[0];
    tabs.replaceChildren(...all.map(({ name, troubled }) => new Option(troubled ? `${name} ⚠` : name, name)));
    tabs.onchange = () => this.showTab(tabs.value);
    find("#tabs").hidden = all.length < 2;
    this.showTab(open.name);
  }

  /** Notes of one kind: the first, answers for them all, and the others folded away. @param {Group} group */
  group({ level, count, items }) {
    const attributes = { class: `notice note ${level === "fault" ? "error" : level}` };
    if (count === 1) return element("li", attributes, ...this.note(items[0]));
    const shared = items[0].answers.filter((answer) =>
      items.every(({ answers }) => answers.includes(answer)),
    );
    const forAll = (level === "warning" ? [] : shared).map((answer) =>
      button({}, () => this.choose(items.map(({ place }) => [place, answer])), this.file.answers[answer]),
    );
    const others = ngettext("And {n} more like it", "And {n} more like it", count - 1);
    const list = element("ul", { class: "plain" });
    const details = element("details", {}, element("summary", {}, others), list);
    details.ontoggle = () =>
      list.replaceChildren(...items.map((note) => element("li", {}, ...this.note(note))));
    return element(
      "li",
      attributes,
      ...this.note({ ...items[0], answers: [] }),
      details,
      forAll.length > 0 && element("small", {}, _("For all {count}:", { count: items.length })),
      forAll.length > 0 && element("div", { class: "answers" }, ...forAll),
    );
  }

  /** @param {Note} note */
  note({ text, place, answers, tab, cell }) {
    const buttons = answers.map((answer) =>
      button({}, () => this.choose([[place, answer]]), this.file.answers[answer]),
    );
    const point = () => {
      this.showTab(tab ?? "", cell);
      (document.querySelector(".pointed") ?? find("#blocks")).scrollIntoView({
        block: "center",
        inline: "center",
      });
    };
    const show = tab ? [button({ class: "show" }, point, _("Show"))] : [];
    return [element("p", {}, `${text} `, ...show), element("div", { class: "answers" }, ...buttons)];
  }

  /** @param {string} name @param {string | null} [pointed] a cell's address */
  showTab(name, pointed) {
    tabs.value = name;
    const blocks = this.file.tabs.find((tab) => tab.name === name)?.blocks ?? [];
    const scrolled = [...document.querySelectorAll("#blocks .scroll")].map((area) => area.scrollLeft);
    const whole = blocks.length > 1 && this.file.tabs.length > 1;
    find("#blocks").replaceChildren(
      ...(blocks.length ? blocks.map((block) => this.block(block, pointed)) : [_("Nothing is filled in.")]),
      ...(whole
        ? [
            button(
              {},
              () => this.choose(blocks.map(({ place }) => [place, "left_out"])),
              _("Leave out the whole tab"),
            ),
          ]
        : []),
    );
    for (const [at, area] of document.querySelectorAll("#blocks .scroll").entries())
      area.scrollLeft = scrolled[at] ?? 0;
  }

  /** @param {Block} block @param {string | null} [pointed] */
  block(block, pointed) {
    const { roles } = this.file;
    /** @param {Part} part @param {string[]} answers @param {string} title */
    const role = (part, answers, title) => {
      const worded = answers
        .filter((one) => one !== "box" || block.kind === "grid")
        .map((one) => [one, roles[one]]);
      const boxes = block.kind === "grid" && answers.includes("box") ? block.boxes : {};
      const fixed = block.kind === "grid" && part.role === "heading";
      const ask = () => this.ask(title, part, fixed ? {} : { ...Object.fromEntries(worded), ...boxes });
      const label = `${title} : ${roles[part.role]}`;
      return element(
        "th",
        {},
        button({ class: "role", "data-role": part.role, "aria-label": label }, ask, roles[part.role]),
      );
    };
    const letters = block.columns.map(({ place }) => corner(place)[0]);
    const heads = block.columns.map((part, at) =>
      role(part, block.column_answers, _("Column {letter}", { letter: letters[at] })),
    );
    const rows = block.rows.map((row) => {
      const number = corner(row.place)[1];
      const cells = row.cells.map(([text, unread], at) =>
        element("td", { class: letters[at] + number === pointed ? "pointed" : unread && "unread" }, text),
      );
      return element("tr", {}, role(row, block.row_answers, _("Line {number}", { number })), ...cells);
    });
    const ways = block.kind === "list" ? ["names_across", "names_down"] : [];
    const uses = Object.fromEntries([
      ...["games", "totals", "left_out"].map((one) => [one, roles[one]]),
      ...ways.map((one) => [one, this.file.answers[one]]),
    ]);
    const rules = { ...block, role: "", reason: "" };
    const table = element(
      "table",
      { class: "cells" },
      element("thead", {}, element("tr", {}, element("td"), ...heads)),
      element("tbody", {}, ...rows),
    );
    return element(
      "div",
      { class: "stack block" },
      element(
        "div",
        { class: "row wide" },
        button({}, () => this.ask(_("This table"), block, uses), `${roles[block.role]} ▾`),
        !!block.rules && button({}, () => this.ask(_("Rules"), rules, this.ruleSets), `${block.rules} ▾`),
      ),
      element("div", { class: "scroll", tabindex: 0, role: "region", "aria-label": block.place }, table),
      block.cut && element("small", {}, _("The rest of this table is read too, but is too long to show.")),
    );
  }

  /** @param {string} title @param {Part} part @param {Words} answers */
  ask(title, { place, role, reason }, answers) {
    setText(find("#role-title"), title);
    setText(find("#role-reason"), this.file.reasons[reason] ?? "");
    const pick = (/** @type {string} */ answer) => {
      dialog.close();
      this.choose([[place, answer]]);
    };
    const buttons = Object.entries(answers).map(([answer, label]) =>
      button({ "aria-current": answer === role && "true" }, () => pick(answer), label),
    );
    find("#role-answers").replaceChildren(...buttons);
    dialog.showModal();
  }
}
