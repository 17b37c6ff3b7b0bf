/** Space throws, 1 to 5 hold, the arrows choose a box and Enter writes it. */

import { openDialog } from "../dialogs.tsx";
import { table } from "../table.ts";
import { toggleAnnouncement } from "./announcing.ts";
import { throwDice, toggleDie } from "./dice.tsx";

type Way = [across: number, down: number];

const ARROWS: Record<string, Way | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Focus the nearest usable box that way. Up and down keep to the column, and wrap round. */
function moveFocus([across, down]: Way) {
  const boxes = [...document.querySelectorAll<HTMLElement>("[data-viewed] .box")];
  const width = table.kit.layout.columns.length;
  const height = boxes.length / width;
  const from = boxes.indexOf(document.activeElement as HTMLElement);
  function distance(index: number) {
    if (from < 0) return index + (boxes[index].dataset.state === "written" ? boxes.length : 0);
    const columns = (index % width) - (from % width);
    const rows = Math.floor(index / width) - Math.floor(from / width);
    if (across) return columns * across > 0 ? Math.abs(columns) * height + Math.abs(rows) : Infinity;
    return index === from ? Infinity : Math.abs(columns) * height + ((rows * down + height) % height);
  }
  const usable = [...boxes.keys()].filter((at) => "usable" in boxes[at].dataset && distance(at) < Infinity);
  boxes[usable.sort((one, other) => distance(one) - distance(other))[0]]?.focus();
}

function isForTable(event: KeyboardEvent) {
  return table.status === "playing" && !(event.ctrlKey || event.metaKey || event.altKey) && !openDialog();
}

export function listenToKeyboard() {
  addEventListener("keydown", (event) => {
    if (!isForTable(event)) return;
    // By the key's place: a French keyboard types & é " ' ( on the keys marked 1 to 5.
    const digit = /^(?:Digit|Numpad)([1-5])$/.exec(event.code);
    const way = ARROWS[event.key];
    if (way) moveFocus(way);
    else if (event.key.toLowerCase() === "a" && !event.repeat)
      return toggleAnnouncement(table.viewed, document.activeElement?.getAttribute("data-box") ?? "");
    else if (event.key === "Escape") table.view(null);
    else if (table.realDice || !(digit || event.key === " ")) return;
    else if (digit && !event.repeat) toggleDie(Number(digit[1]) - 1);
    else if (!event.repeat) throwDice();
    event.preventDefault();
  });
  // Firefox presses the focused button when Space comes up.
  addEventListener("keyup", (event) => {
    if (isForTable(event) && !table.realDice && event.key === " ") event.preventDefault();
  });
}
