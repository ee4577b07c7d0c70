// A few soft tones, made on the spot. Sound is off until the player turns it on.

import { settings } from "../common/settings.js";

/** Each sound's pitches, and the seconds that each rings for. */
const SOUNDS = {
  card: { pitches: [190], seconds: 0.05 },
  chip: { pitches: [2100, 2600], seconds: 0.03 },
  turn: { pitches: [660], seconds: 0.15 },
  win: { pitches: [523, 659, 784], seconds: 0.18 },
};

const LATEST_MS = 200;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export async function sound(name) {
  if (!settings.sound) return;
  audio ??= new AudioContext();
  // A browser keeps audio suspended until a tap. Sounds that waited for it would all play at once.
  const due = performance.now();
  await audio.resume();
  if (performance.now() - due > LATEST_MS) return;
  const { pitches, seconds } = SOUNDS[name];
  for (const [n, frequency] of pitches.entries()) {
    const start = audio.currentTime + n * seconds * 0.6;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
