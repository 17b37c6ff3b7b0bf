/** What a first throw does not need. It is fetched as one file, soon after the table is drawn. */

export { warnOfEditedRules } from "./edited-rules.tsx";
export { Lobby } from "./lobby/lobby.tsx";
export { Menu } from "./menu/menu.tsx";
export { Results } from "./results/results.tsx";
