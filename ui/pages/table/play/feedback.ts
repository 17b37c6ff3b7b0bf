/** Sound and vibration. The sounds are made on the spot, so there is nothing to download. */

import { afterFrame } from "../drawing.tsx";
import { wants } from "../screen.ts";

type Note = [startS: number, hertz: number, lengthS: number, wave?: OscillatorType];

function run(pitches: number[], apartS: number, lengthS: number, wave?: OscillatorType): Note[] {
  return pitches.map((hertz, index) => [index * apartS, hertz, lengthS, wave]);
}

/** Each cue's notes, and its pattern of vibration in milliseconds. */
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
} satisfies Record<string, [Note[], number[]?]>;

let audio: AudioContext | undefined;

function sound(context: AudioContext, [startS, frequency, lengthS, type = "sine"]: Note) {
  const at = context.currentTime + startS;
  const tone = new OscillatorNode(context, { frequency, type });
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(type === "square" || type === "sawtooth" ? 0.06 : 0.18, at);
  volume.gain.exponentialRampToValueAtTime(0.001, at + lengthS);
  tone.connect(volume).connect(context.destination);
  tone.start(at);
  tone.stop(at + lengthS);
}

export function feel(cue: keyof typeof CUES) {
  const [notes, pattern]: [Note[], number[]?] = CUES[cue];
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
  if (navigator.userActivation?.hasBeenActive) afterFrame(unlock);
}
