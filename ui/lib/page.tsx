/** What every page does. */

import { type ComponentChildren, render } from "preact";
import { asked } from "./dialog.tsx";
import { lookAtDoor } from "./door.tsx";
import { shareFilesWhenInstalled } from "./files.tsx";
import { keepApp } from "./installing.ts";
import { keepSeats } from "./kept-seats.ts";
import { keepInTouch } from "./presence.ts";
import { isRefusal } from "./refusals.ts";
import { RematchCall, watchForRematches } from "./rematch.tsx";
import { guardTaps } from "./taps.ts";
import { showRefusal, Toasts } from "./toast.tsx";

/** A refusal that nothing has caught still tells her why the page did nothing. */
function lastResort(event: Event, error: unknown) {
  if (!isRefusal(error)) return;
  event.preventDefault();
  showRefusal(error);
}

const Asked = () => asked.value;

/** Draw a page, and start what all pages share. */
export function show(view: ComponentChildren) {
  addEventListener("error", (event) => lastResort(event, event.error));
  addEventListener("unhandledrejection", (event) => lastResort(event, event.reason));
  guardTaps();
  shareFilesWhenInstalled();
  render(
    <>
      {view}
      <RematchCall />
      <Asked />
      <Toasts />
    </>,
    document.getElementById("app") as HTMLElement,
  );
  keepInTouch();
  watchForRematches();
  keepSeats();
  lookAtDoor();
  // What this page needs comes first.
  if (document.readyState === "complete") keepApp();
  else addEventListener("load", keepApp);
}
