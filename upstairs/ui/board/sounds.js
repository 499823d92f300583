// A few quiet sounds. They are synthesised, so no audio files are needed.

const LOUDNESS = 0.06;
/** Each note is its pitch in hertz, and its start and length in seconds. */
const SOUNDS = {
  step: ["sine", [330, 0, 0.07]],
  dice: ["triangle", [900, 0, 0.03], [700, 0.07, 0.03], [1000, 0.12, 0.03], [620, 0.22, 0.04]],
  shot: ["sawtooth", [180, 0, 0.05], [90, 0.03, 0.14]],
  trap: ["triangle", [220, 0, 0.16], [147, 0.16, 0.35]],
  win: ["sine", [392, 0.3, 0.2], [494, 0.44, 0.2], [587, 0.58, 0.2], [784, 0.72, 0.6]],
};

let audio;

function sound(name, delay) {
  if (!audio) {
    audio = new AudioContext();
    // Safari makes no sound until this is done within a tap.
    addEventListener("pointerup", () => audio.resume(), { capture: true });
  }
  const [type, ...notes] = SOUNDS[name];
  for (const [frequency, start, length] of notes) {
    const at = audio.currentTime + delay + start;
    const [tone, volume] = [new OscillatorNode(audio, { type, frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(LOUDNESS, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
