// A controller's visit to a room: the session, and what the phone shows of it.

import { computed, signal } from '@preact/signals';
import { endingOf } from '../net/link.ts';
import { isAlert, onChat } from '../pages/chat/lines.ts';
import { Readout } from '../pages/hud/readout.ts';
import { device, name } from '../pages/identity.ts';
import { claimProfile, profileSeed, socketUrl } from '../pages/profile-claim.ts';
import type { Request } from '../pages/room/visit.ts';
import { BUILD } from '../pages/served.ts';
import type { Intent } from '../play/intent.ts';
import type { Scene } from '../play/scene.ts';
import { type ChatLine, Session } from '../play/session.ts';

export class ControllerVisit {
  readonly request: Request;
  readonly session: Session;
  readonly readout = new Readout();
  readonly flame = signal(0);
  readonly carried = signal(0);
  /** The line that is shown as a banner. */
  readonly alert = signal<ChatLine | null>(null);
  /** Whether the latest input had a direction. */
  leaning = false;

  readonly you = computed(() => {
    const { roster, welcome } = this.session;
    return roster.value?.members.find(({ id }) => id === welcome.value?.you);
  });

  readonly refusal = computed(() => endingOf(this.session.status.value));

  /** True while the player has a lantern in a round. */
  readonly steering = computed(
    () => !this.refusal.value && !!this.you.value?.seated && this.readout.inRound.value,
  );

  constructor(request: Request, token: string, intent: () => Intent) {
    this.request = request;
    this.session = new Session({
      url: socketUrl(),
      hello: {
        atScreen: true,
        watch: false,
        build: BUILD,
        name: name.peek(),
        device: device.peek(),
        profileSeed,
        code: request.code,
        password: request.password ?? '',
        token,
        rename: !request.resuming,
      },
      intent: () => {
        const wanted = intent();
        this.leaning = wanted.heading !== null;
        return wanted;
      },
    });
    this.session.roster.subscribe(claimProfile);
    onChat(this.session, (line) => {
      if (isAlert(line)) this.alert.value = line;
    });
  }

  /** Sends the inputs that are due at an animation frame, and brings what is shown up to date. */
  advance(now: number): Scene | null {
    const scene = this.refusal.peek() ? null : this.session.scene(now);
    if (!scene) return null;
    this.readout.update(scene, now);
    this.flame.value = Math.round(scene.own?.flame ?? 0);
    this.carried.value = scene.own?.carried ?? 0;
    return scene;
  }
}
