// One visit to one room, as the pages see it: the session, and the UI state that goes with it.

import { computed, signal } from '@preact/signals';
import { type Goodbye, Phase } from '../../../../shared/protocol/protocol.ts';
import { STILL } from '../../play/intent.ts';
import type { Scene } from '../../play/scene.ts';
import { Session } from '../../play/session.ts';
import { controls } from '../devices.ts';
import { Hints } from '../hud/hints.ts';
import { Viewing } from '../hud/watched.ts';
import { device, name, suggestName } from '../identity.ts';
import { urlOf } from '../router.ts';
import { BUILD } from '../served.ts';

export interface Request {
  /** As typed or pasted: the server finds the code in it. */
  code: string;
  watch?: boolean;
  password?: string;
  /** If that room refuses, any hostless one will do. */
  orAny?: boolean;
  /** How many times the request has been retried because the server was full. */
  waits?: number;
}

/** The dialog that is open over the room. A number is a member's id. */
export type Sheet = 'menu' | 'invite' | 'people' | 'rules' | number | null;

export class Visit extends Viewing {
  readonly request: Request;
  readonly session: Session;
  readonly hints = new Hints();

  readonly sheet = signal<Sheet>(null);
  /** What is typed in the chat box, which is made anew when the phase changes. */
  readonly draft = signal('');

  readonly you = computed(() => {
    const id = this.session.welcome.value?.you;
    return this.session.roster.value?.members.find((member) => member.id === id);
  });

  readonly refusal = computed((): Goodbye | 'unreachable' | null => {
    const status = this.session.status.value;
    if (status.is === 'ended') return status.goodbye;
    return status.is === 'unreachable' ? status.is : null;
  });

  /** True while there is a room to show. */
  readonly admitted = computed(
    () => !this.refusal.value && !!this.you.value && this.readout.phase.value !== null,
  );

  /** True while the player has a lantern in a round. */
  readonly steering = computed(() => {
    const phase = this.readout.phase.value;
    return (
      this.admitted.value && !!this.you.value?.seated && phase !== Phase.Lobby && phase !== Phase.Results
    );
  });

  constructor(request: Request, token: string) {
    super();
    if (!name.peek().trim()) name.value = suggestName();
    this.request = request;
    this.session = new Session({
      url: urlOf('ws').replace(/^http/, 'ws'),
      hello: {
        build: BUILD,
        name: name.peek(),
        code: request.code,
        token,
        device: device.peek(),
        password: request.password ?? '',
        watch: request.watch ?? false,
      },
      intent: () => controls.peek()?.read() ?? STILL,
    });
    document.addEventListener('visibilitychange', this.#onVisibility);
  }

  /** Moves on to the moment of an animation frame, and returns what to draw. */
  advance(now: number): Scene | null {
    const scene = this.refusal.value ? null : this.session.scene(now);
    return scene && this.show(scene, now);
  }

  /**
   * The request that rejoins this room. A hostless room closes when its last player leaves, so that falls
   * back to any other.
   */
  again(): Request {
    const code = this.session.welcome.peek()?.code;
    return code ? { ...this.request, code, orAny: !this.session.roster.peek()?.hosted } : this.request;
  }

  /** Drops the link. The server keeps the seat for a while. */
  close(): void {
    document.removeEventListener('visibilitychange', this.#onVisibility);
    this.session.close();
  }

  #onVisibility = (): void => {
    if (document.hidden) this.session.hide();
  };
}
