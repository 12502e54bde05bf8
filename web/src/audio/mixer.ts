// The audio graph: two buses with their volumes, an echo, and a limiter.

import { effect } from '@preact/signals-core';
import { Weather } from '../../../shared/protocol/protocol.ts';
import { Synth } from './synth.ts';
import { muted, volumes } from './volumes.ts';

/** The band and the loudness of each weather's noise. */
const AIRS: Record<Weather, readonly [pitch: number, gain: number]> = {
  [Weather.Clear]: [400, 0],
  [Weather.Wind]: [480, 0.13],
  [Weather.Fog]: [160, 0.07],
  [Weather.Rain]: [4200, 0.035],
  [Weather.Storm]: [1500, 0.06],
};

/** How hard the buses drive the limiter at full volume. */
const DRIVE = 1.8;

export class Mixer {
  readonly synth: Synth;
  readonly effects: GainNode;
  readonly music: GainNode;

  readonly #air: { filter: BiquadFilterNode; level: GainNode };
  #weather: Weather = Weather.Clear;

  constructor(context: BaseAudioContext) {
    this.synth = new Synth(context);
    const master = new GainNode(context, { gain: 0 });
    this.effects = new GainNode(context, { gain: 0 });
    this.music = new GainNode(context, { gain: 0 });
    const limiter = new DynamicsCompressorNode(context, { threshold: -10, ratio: 12, knee: 8 });
    limiter.connect(master).connect(context.destination);

    const echo = new DelayNode(context, { delayTime: 0.375 });
    echo
      .connect(new BiquadFilterNode(context, { frequency: 1800 }))
      .connect(new GainNode(context, { gain: 0.35 }))
      .connect(echo);
    echo.connect(limiter);
    for (const [bus, send] of [
      [this.effects, 0.08],
      [this.music, 0.35],
    ] as const) {
      bus.connect(limiter);
      bus.connect(new GainNode(context, { gain: send })).connect(echo);
    }

    const { source, filter } = this.synth.hiss(AIRS[Weather.Clear][0]);
    this.#air = { filter, level: new GainNode(context, { gain: 0 }) };
    filter.connect(this.#air.level).connect(this.effects);
    source.start();

    effect(() => {
      // Squared, because that is nearer to how loudness is heard.
      const set = (node: GainNode, volume: number, full = 1) =>
        node.gain.setTargetAtTime(volume ** 2 * full, context.currentTime, 0.01);
      set(master, muted.value ? 0 : volumes.master.value);
      set(this.effects, volumes.effects.value, DRIVE);
      set(this.music, volumes.music.value, DRIVE);
    });
  }

  setWeather(weather: Weather): void {
    if (weather === this.#weather) return;
    this.#weather = weather;
    const [pitch, gain] = AIRS[weather];
    const now = this.synth.context.currentTime;
    this.#air.filter.frequency.setTargetAtTime(pitch, now, 0.5);
    this.#air.level.gain.setTargetAtTime(gain, now, 0.7);
  }
}
