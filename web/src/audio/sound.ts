// The game's sound. Browsers allow none before a gesture, so it starts itself on the first one.

import { effect } from '@preact/signals-core';
import { STEPS_PER_SECOND } from '../../../shared/motion/motion.ts';
import { Phase, Weather } from '../../../shared/protocol/protocol.ts';
import type { Scene } from '../play/scene.ts';
import { Listener, tensionOf } from './listener.ts';
import { Mixer } from './mixer.ts';
import { BEAT_STEPS, notesOf } from './music.ts';
import { CUES } from './recipes.ts';
import { HERE } from './synth.ts';
import { muted, volumes } from './volumes.ts';

/** The weather's sound stops when no scene has come for this long. */
const LINGER_MS = 1000;
/** A running audio context costs CPU even in silence, so it is suspended after this long. Every echo has died by then. */
const SLEEP_MS = 6000;

/**
 * An iPhone's silent switch mutes Web Audio unless the page's audio session is of the type `playback`. That type
 * also pauses other apps' sound, so it is given up while the game is muted.
 */
function playThroughSilentSwitch(): void {
  const { audioSession } = navigator as { audioSession?: { type: string } };
  effect(() => {
    if (audioSession) audioSession.type = muted.value || volumes.master.value === 0 ? 'ambient' : 'playback';
  });
}

export class Sound {
  readonly #listener = new Listener();

  #audio: { context: AudioContext; mixer: Mixer } | null = null;
  #beat = -1;
  #linger: ReturnType<typeof setTimeout> | undefined;
  #sleep: ReturnType<typeof setTimeout> | undefined;
  /** True while the context is suspended only because there was nothing to play. */
  #asleep = false;

  constructor() {
    playThroughSilentSwitch();
    // On every gesture, not only the first: Safari suspends sound for a phone call, and needs another gesture afterwards.
    for (const type of ['pointerup', 'keydown'])
      addEventListener(type, () => this.#wake(), { capture: true });
    document.addEventListener('visibilitychange', () => this.#wake());
    this.#wake();
  }

  /** Call on each frame. Sounds are placed around the lantern `follow`, or on a `shared` screen across it. */
  play(scene: Scene, follow: number | null, shared = false): void {
    const mixer = this.#mixer();
    if (!mixer) return;
    const { synth } = mixer;
    const now = synth.context.currentTime;
    for (const { notes, placing } of this.#listener.hear(scene, follow, now, shared))
      synth.play(mixer.effects, notes, placing);

    // In play the music keeps time with the pulse. Each beat is scheduled ahead, so that it starts exactly on time.
    const step = scene.phase === Phase.Play ? scene.elapsed : now * STEPS_PER_SECOND;
    const beat = Math.floor(step / BEAT_STEPS) + 1;
    if (beat === this.#beat) return;
    this.#beat = beat;
    this.#putOffSleep();
    synth.play(
      mixer.music,
      notesOf(beat, tensionOf(scene)),
      HERE,
      now + (beat * BEAT_STEPS - step) / STEPS_PER_SECOND,
    );

    mixer.setWeather(scene.phase === Phase.Play ? scene.garden.weather : Weather.Clear);
    clearTimeout(this.#linger);
    this.#linger = setTimeout(() => mixer.setWeather(Weather.Clear), LINGER_MS);
  }

  cue(name: keyof typeof CUES): void {
    const mixer = this.#mixer();
    if (!mixer) return;
    mixer.synth.play(mixer.effects, CUES[name]);
    this.#putOffSleep();
  }

  /** Wakes a context that is asleep. Null while it cannot run: notes scheduled then would all sound at once later. */
  #mixer(): Mixer | null {
    if (!this.#audio || muted.peek()) return null;
    if (this.#asleep && !document.hidden) this.#wake();
    else if (this.#audio.context.state !== 'running') return null;
    return this.#audio.mixer;
  }

  #putOffSleep(): void {
    clearTimeout(this.#sleep);
    this.#sleep = setTimeout(() => {
      if (this.#audio?.context.state !== 'running') return;
      this.#asleep = true;
      this.#audio.context.suspend().catch(() => {});
    }, SLEEP_MS);
  }

  #wake(): void {
    if (!this.#audio) {
      if (navigator.userActivation?.hasBeenActive === false || !globalThis.AudioContext) return;
      const context = new AudioContext();
      this.#audio = { context, mixer: new Mixer(context) };
    }
    const { context } = this.#audio;
    this.#asleep = false;
    this.#putOffSleep();
    // A machine with no sound device refuses, and the game goes on in silence.
    (document.hidden ? context.suspend() : context.resume()).catch(() => {});
  }
}
