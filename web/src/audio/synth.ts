// Every sound is a few notes, and every note is an oscillator or filtered noise under an envelope.

export interface Note {
  /** In hertz: the pitch, or for noise the middle of its band; and where it glides to. */
  pitch: number;
  to?: number;
  /** In seconds. */
  length: number;
  delay?: number;
  attack?: number;
  gain: number;
  wave?: 'sine' | 'triangle' | 'square' | 'sawtooth' | 'noise';
}

/** Where a sound is: how loud from 0 to 1, and from -1 on the left to 1 on the right. */
export interface Placing {
  gain: number;
  pan: number;
}

export const HERE: Placing = { gain: 1, pan: 0 };

/** Past this many notes at once nobody can tell them apart, so more are dropped. */
const MAX_NOTES = 64;
const SILENCE = 0.0001;
const ROOT = 220;
/** A minor pentatonic, in semitones. Effects and music share it, so they never clash. */
const SCALE = [0, 3, 5, 7, 10];

/** The pitch of a degree of the scale; 0 is the A below middle C, and 5 the octave. */
export function degree(n: number): number {
  const octave = Math.floor(n / SCALE.length);
  return ROOT * 2 ** (octave + (SCALE[n - octave * SCALE.length] ?? 0) / 12);
}

export class Synth {
  readonly context: BaseAudioContext;
  readonly #noise: AudioBuffer;
  #sounding = 0;

  constructor(context: BaseAudioContext) {
    this.context = context;
    this.#noise = context.createBuffer(1, 2 * context.sampleRate, context.sampleRate);
    const samples = this.#noise.getChannelData(0);
    for (let i = 0; i < samples.length; i++) samples[i] = Math.random() * 2 - 1;
  }

  /** Endless noise in a band, for the caller to start. */
  hiss(pitch: number): { source: AudioBufferSourceNode; filter: BiquadFilterNode } {
    const source = new AudioBufferSourceNode(this.context, { buffer: this.#noise, loop: true });
    const filter = new BiquadFilterNode(this.context, { type: 'bandpass', frequency: pitch, Q: 0.9 });
    source.connect(filter);
    return { source, filter };
  }

  play(bus: AudioNode, notes: readonly Note[], placing = HERE, at = this.context.currentTime): void {
    for (const note of notes)
      if (this.#sounding < MAX_NOTES) this.#sound(bus, note, placing, at + (note.delay ?? 0));
  }

  #sound(bus: AudioNode, note: Note, { gain, pan }: Placing, start: number): void {
    const { context } = this;
    const { pitch, to, length, attack = 0.005, wave = 'sine' } = note;
    const { source, filter } =
      wave === 'noise'
        ? this.hiss(pitch)
        : { source: new OscillatorNode(context, { type: wave, frequency: pitch }), filter: null };
    const voice = filter ?? (source as OscillatorNode);
    if (to) voice.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(to, start + length);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(note.gain * gain, start + attack)
      .exponentialRampToValueAtTime(note.gain * gain * 0.01 + SILENCE, start + length);
    const panner = new StereoPannerNode(context, { pan });
    voice.connect(envelope).connect(panner).connect(bus);
    this.#sounding++;
    source.onended = () => {
      this.#sounding--;
      panner.disconnect();
    };
    source.start(start);
    source.stop(start + length);
  }
}
