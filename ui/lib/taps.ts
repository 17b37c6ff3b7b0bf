/**
 * A double tap counts once, on every page. Its second half would press the same button again, or whatever the
 * first has put under the finger. Only what is marked `data-repeats`, such as a die, takes quick taps in a row.
 */

const BOUNCE_MS = 400;
/** How far from the first tap the second may land. A mouse stays put; a finger does not. */
const SLIP_PX = { mouse: 3, finger: 20 };
const CONTROLS = "button, a, label, summary";
const TEXT_FIELDS = "textarea, select, input:not([type=checkbox], [type=radio], [type=file])";
const KEY = "yam.last_tap";

interface Tap {
  at: number;
  x?: number;
  y?: number;
  control?: Element | null;
  key?: string;
}

/** The latest tap that did something. */
let last: Tap | null = null;
/** The tap under way, unless it is a bounce. */
let pressing: Tap | "bounce" | null = null;

const timeOf = (event: Event) => Date.now() - (performance.now() - event.timeStamp);
const within = ({ target }: Event, selector: string) =>
  target instanceof Element ? target.closest(selector) : null;

function swallow(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function press(event: PointerEvent) {
  const tap = { at: timeOf(event), x: event.clientX, y: event.clientY, control: within(event, CONTROLS) };
  const slip = event.pointerType === "mouse" ? SLIP_PX.mouse : SLIP_PX.finger;
  const again = last && Math.abs(tap.at - last.at) < BOUNCE_MS && last;
  const near = again && Math.hypot(tap.x - (again.x ?? NaN), tap.y - (again.y ?? NaN)) <= slip;
  if (near || (again && tap.control && tap.control === again.control)) {
    pressing = "bounce";
    return swallow(event);
  }
  last = null;
  pressing = within(event, `[data-repeats], ${TEXT_FIELDS}`) ? null : tap;
}

/** Only now is it a tap, and not the start of a scroll. */
function click(event: MouseEvent) {
  // The page's own click, which starts a download, may follow a bounce on a button that was disabled by then.
  if (!event.isTrusted) return;
  if (pressing === "bounce") swallow(event);
  else last = pressing ?? last;
  pressing = null;
}

function pressKey(event: KeyboardEvent) {
  const tap = { at: timeOf(event), key: event.key };
  const presses = [" ", "Enter"].includes(tap.key) && !within(event, `[data-repeats], ${TEXT_FIELDS}`);
  pressing = null;
  if (presses && last?.key === tap.key && tap.at - last.at < BOUNCE_MS) swallow(event);
  else last = presses ? tap : null;
}

export function guardTaps() {
  addEventListener("pointerdown", press, true);
  addEventListener(
    "pointercancel",
    () => {
      pressing = null;
    },
    true,
  );
  addEventListener("click", click, true);
  addEventListener("keydown", pressKey, true);
  // The first tap may have opened this very page.
  try {
    last = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    sessionStorage.removeItem(KEY);
    addEventListener("pagehide", () =>
      sessionStorage.setItem(KEY, JSON.stringify(last && { ...last, control: null })),
    );
  } catch {
    // Storage is forbidden, and each page then starts afresh.
  }
}
