// A browser tab on virtual time: the real Session, animation frames, and somebody at the controls.

import { type Intent, STILL } from '../src/play/intent.ts';
import type { Scene, SceneEvent } from '../src/play/scene.ts';
import { Session } from '../src/play/session.ts';
import type { Network } from './network.ts';
import type { Time } from './time.ts';

/** A hidden tab's timers run this seldom, at worst. */
const THROTTLED_MS = 60_000;

export class Tab {
  readonly session: Session;
  readonly network: Network;
  /** The last scene, and all that has happened in any. */
  scene: Scene | null = null;
  readonly events: SceneEvent[] = [];
  /** What the player does, and who else looks at each scene. */
  strategy: (scene: Scene) => Partial<Intent> = () => ({});
  onScene: (scene: Scene) => void = () => {};

  readonly #time: Time;
  readonly #fps: number;
  #hidden = false;
  #slept = 0;
  #cancelFrame = () => {};

  constructor(time: Time, network: Network, random: () => number, fps: number, hello: object) {
    this.#time = time;
    this.#fps = fps;
    this.network = network;
    this.session = new Session({
      url: 'ws://lockstep',
      hello: {
        build: '',
        name: 'Fern',
        code: '',
        token: '',
        device: '',
        password: '',
        watch: false,
        ...hello,
      },
      intent: () => ({ ...STILL, ...(this.scene?.own && this.strategy(this.scene)) }),
      platform: {
        now: () => time.now - this.#slept,
        random,
        after: (ms, run) => time.at(time.now + (this.#hidden ? THROTTLED_MS : ms), run),
        connect: (_url, listener) => network.connect(listener),
      },
    });
    this.show();
  }

  get id(): number {
    return this.session.welcome.value.you;
  }

  get corrections(): number {
    return this.session.netStats().corrections;
  }

  /** The events of one sort that this player did. */
  did(is: string): SceneEvent[] {
    return this.events.filter((sceneEvent) => sceneEvent.is === is && sceneEvent.who === this.id);
  }

  /** The messages of one type that have come. */
  got(type: string) {
    return this.network.received.filter((message) => message.type === type);
  }

  hide(): void {
    this.#hidden = true;
    this.#cancelFrame();
    this.session.hide();
  }

  /** Suspends the machine. Its monotonic clock stands still meanwhile, as it does on some systems. */
  async sleep(ms: number): Promise<void> {
    this.#cancelFrame();
    this.network.stall(ms);
    await this.#time.pass(ms);
    this.#slept += ms;
    this.show();
  }

  /** Draws a picture now, and goes on at the frame rate. */
  show(): void {
    this.#hidden = false;
    this.#cancelFrame = this.#time.at(this.#time.now + 1000 / this.#fps, () => this.show());
    this.scene = this.session.scene(this.#time.now - this.#slept);
    if (!this.scene) return;
    this.events.push(...this.scene.events);
    this.onScene(this.scene);
  }
}
