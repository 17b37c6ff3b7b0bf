/** What the page is busy with, for the parts that every page has. The table's page sets these. */

import { signal } from "@preact/signals";

/** A table is in view. No update comes in, and no passing news covers it. */
export const atTable = signal(false);

/** The table in view is in play, or shows its own way to the next game. It is not called to another. */
export const staysAtTable = signal(false);
