/** Sound, vibration, and a word when a wait is long. The sounds are made on the spot, so there is nothing to download. */

import { _ } from "../shared/i18n.js";
import { recall } from "../shared/memory.js";
import { toast } from "../shared/toast.js";

/** @typedef {[startS: number, hertz: number, lengthS: number, wave?: OscillatorType]} Note */

/**
 * @param {number[]} pitches
 * @param {number} apartS
 * @param {number} lengthS
 * @param {OscillatorType} [wave]
 * @returns {Note[]}
 */
const run = (pitches, apartS, lengthS, wave) =>
  pitches.map((hertz, index) => [index * apartS, hertz, lengthS, wave]);

/**
 * Each cue's notes, and its pattern of vibration in milliseconds.
 * @satisfies {Record<string, [Note[], number[]?]>}
 */
const CUES = {
  throw: [run([1900, 1350, 2300, 1600, 1150], 0.036, 0.025, "triangle")],
  hold: [run([900], 0, 0.035, "triangle"), [8]],
  write: [run([520, 700], 0.04, 0.07)],
  turn: [run([660, 990], 0.09, 0.22), [45]],
  tick: [run([1250], 0, 0.06, "square"), [25]],
  ring: [run([1320, 1100, 1320, 1100, 1320, 1100], 0.08, 0.1, "square"), [150, 60, 150]],
  skip: [run([300, 220], 0.14, 0.22, "sawtooth")],
  skipped: [run([300, 220], 0.14, 0.22, "sawtooth"), [220]],
  charm: [run([494, 466, 440, 311], 0.09, 0.2, "triangle"), [30, 40, 30]],
  fanfare: [run([523, 659, 784, 1047, 784, 1047], 0.09, 0.3, "triangle"), [60, 40, 60, 40, 160]],
};

const PATIENCE_MS = 3000;

/** @type {AudioContext | undefined} */
let audio;

/** @param {string} name `sound`, `vibration` or `charms` */
export function wants(name) {
  return recall(name, true);
}

/** The solver compiles itself the first time it is asked. The caller clears this timer on its answer. @param {number} [usualMs] */
export function excuseIfSlow(usualMs = 0) {
  const excuse = () => toast(_("The bot is warming up. The first time, this can take a minute."));
  return setTimeout(excuse, usualMs + PATIENCE_MS);
}

/** @param {AudioContext} context @param {Note} note */
function sound(context, [startS, frequency, lengthS, type = "sine"]) {
  const at = context.currentTime + startS;
  const tone = new OscillatorNode(context, { frequency, type });
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(type === "square" || type === "sawtooth" ? 0.06 : 0.18, at);
  volume.gain.exponentialRampToValueAtTime(0.001, at + lengthS);
  tone.connect(volume).connect(context.destination);
  tone.start(at);
  tone.stop(at + lengthS);
}

/** Do what the eye does not wait for, once the next frame is drawn. @param {() => void} task */
export function afterFrame(task) {
  if (document.hidden) task();
  else requestAnimationFrame(() => setTimeout(task));
}

/** @param {keyof typeof CUES} cue */
export function feel(cue) {
  const [notes, pattern] = /** @type {[Note[], number[]?]} */ (CUES[cue]);
  afterFrame(() => {
    if (audio?.state === "running" && wants("sound")) for (const note of notes) sound(audio, note);
    if (pattern && navigator.userActivation?.hasBeenActive && wants("vibration"))
      navigator.vibrate?.(pattern);
  });
}

/** Browsers allow sound only once the page has been touched, and iPhones ask again after each sleep. */
export function unlockSound() {
  const unlock = () => {
    if (audio?.state === "running" || !wants("sound") || !("AudioContext" in window)) return;
    audio ??= new AudioContext();
    // A machine with no loudspeaker refuses, and stays silent.
    if (audio.state !== "running") audio.resume().catch(() => {});
  };
  for (const gesture of ["click", "keyup"]) addEventListener(gesture, unlock);
  if (navigator.userActivation?.hasBeenActive) unlock();
}
