/** What the coach is showing at the table, and whether the tutor is wanted. */

import { computed, signal } from "@preact/signals";
import type { VNode } from "preact";
import { recall } from "../../../lib/memory.ts";
import { table } from "../table.ts";

export const hintLine = signal<VNode | null>(null);
export const tip = signal("");
export const wantsTutor = signal(recall("tutor", false));

/** It is for one person, alone or against bots. */
export const isTutorOffered = computed(() => {
  const people = table.state.seats.filter((seat) => !seat.bot);
  return people.length === 1 && table.may("hint", people[0]);
});

export const isTutorOn = computed(() => wantsTutor.value && isTutorOffered.value);
