// One visit to one room, as the pages see it: the session, and the UI state that goes with it.

import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { Goodbye, Member } from '../../../../shared/protocol/protocol.ts';
import { endingOf } from '../../net/link.ts';
import { STILL } from '../../play/intent.ts';
import type { Scene } from '../../play/scene.ts';
import { type ChatLine, Session } from '../../play/session.ts';
import { ChatDraft } from '../chat/draft.ts';
import { isAlert, onChat } from '../chat/lines.ts';
import { forgetChat, keepChat, keptChat } from '../chat/stored-log.ts';
import { controls } from '../devices.ts';
import { Hints } from '../hud/hints.ts';
import { Viewing } from '../hud/watched.ts';
import { device, name, suggestName } from '../identity.ts';
import { claimProfile, profileSeed, socketUrl } from '../profile-claim.ts';
import { BUILD } from '../served.ts';
import { cleanCode } from './code.ts';
import { hostKeyFor } from './host-key.ts';
import { type RoundRules, watchRoundRules } from './round-rules.ts';
import { isPlayRoom } from './solo.ts';

export interface Request {
  /** As typed or pasted: the server finds the code in it. */
  code: string;
  watch?: boolean;
  /** Enters as a shared screen. */
  screen?: boolean;
  password?: string;
  /** If that room refuses, any hostless one will do. */
  orAny?: boolean;
  /** True for a reload, Forward or a retry, where the player has not been shown the name box. */
  resuming?: boolean;
  /** How many times the request has been retried because the server was full. */
  waits?: number;
  /** The refusal that stays on show while this request asks for a place again. */
  after?: Goodbye;
  /** Asks to watch from outside the roster. */
  audience?: boolean;
  /** The code of the tournament whose page has made the request. The address stays that page's. */
  tournament?: string;
  /** The pass of a tournament's entrant. */
  token?: string;
}

/** The dialog that is open over the room. A number is a member's id, and so is `about` in a question to the host. */
export type RoomDialog =
  | 'menu'
  | 'invite'
  | 'people'
  | 'rules'
  | 'guide'
  | 'bans'
  | 'names'
  | 'turnedAway'
  | 'kept'
  | 'watch'
  | 'leave'
  | number
  | { ask: 'kick' | 'ban' | 'host'; about: number }
  | null;

/** Somebody in the audience is in no roster. To the screens they are a spectator whom nothing names. */
const IN_AUDIENCE: Member = {
  id: 0,
  name: '',
  bot: false,
  seated: false,
  connected: true,
  ready: false,
  muted: false,
  slot: 0,
  team: 0,
  wins: 0,
  total: 0,
  level: 0,
  look: 0,
  person: 0,
};

/** The players on a shared screen's own gamepads and keyboard. */
export interface ScreenPlayers {
  /** Moves them on to a moment, and returns the screen's scene with their lanterns as predicted. */
  join(watched: Scene, now: number): Scene;
  /** The directions in which their sticks are aiming, by lantern. */
  aims(): ReadonlyMap<number, number>;
  leave(): void;
}

export class Visit extends Viewing {
  readonly request: Request;
  /** The name that the player asked for. */
  readonly name: string;
  readonly session: Session;
  readonly hints = new Hints();
  locals: ScreenPlayers | null = null;

  readonly dialog = signal<RoomDialog>(null);
  readonly draft = new ChatDraft();
  /** The line that is shown as a banner. It may come before any screen is there to show it. */
  readonly alert = signal<ChatLine | null>(null);
  /** The rules that the latest round was played by. */
  readonly roundRules: ReadonlySignal<RoundRules | null>;

  readonly you = computed(() => {
    const id = this.session.welcome.value?.you;
    const members = this.session.roster.value?.members;
    return members && id === IN_AUDIENCE.id ? IN_AUDIENCE : members?.find((member) => member.id === id);
  });

  readonly refusal = computed(() => endingOf(this.session.status.value));

  /** True while there is a room to show. */
  readonly admitted = computed(
    () => !this.refusal.value && !!this.you.value && this.readout.phase.value !== null,
  );

  /** True while the player has a lantern in a round. */
  readonly steering = computed(
    () => this.admitted.value && !!this.you.value?.seated && this.readout.inRound.value,
  );

  /** `rename` is true if the seat that the token resumes is to take the name that the player has now. */
  constructor(request: Request, token: string, rename: boolean) {
    super();
    if (!name.peek().trim()) name.value = suggestName();
    this.request = request;
    this.name = name.peek();
    this.session = new Session({
      url: socketUrl(),
      hello: {
        build: BUILD,
        // Another tab may change the profile, and a reconnection must not bring it the old one's name.
        get name() {
          return name.peek();
        },
        code: request.code,
        token,
        rename,
        device: device.peek(),
        profileSeed,
        password: request.password ?? '',
        hostKey: hostKeyFor(cleanCode(request.code)),
        watch: request.watch ?? false,
        audience: request.audience ?? false,
        screen: request.screen,
      },
      intent: () => controls.peek()?.read() ?? STILL,
      chat: keptChat(cleanCode(request.code)),
    });
    keepChat(this.session);
    this.session.roster.subscribe(claimProfile);
    onChat(this.session, (line) => {
      if (isAlert(line)) this.alert.value = line;
      this.draft.hear(line, this.session.welcome.peek()?.you ?? 0);
    });
    this.roundRules = watchRoundRules(this.session);
    document.addEventListener('visibilitychange', this.#onVisibility);
  }

  /** The room's code, or until the welcome the one that was asked for. */
  get code(): string {
    return this.session.welcome.peek()?.code ?? cleanCode(this.request.code);
  }

  /** Moves on to the moment of an animation frame, and returns what to draw. */
  advance(now: number): Scene | null {
    const scene = this.refusal.value ? null : this.session.scene(now);
    return scene && this.show(this.locals?.join(scene, now) ?? scene, now);
  }

  /**
   * The request that rejoins this room. A hostless room closes when its last player leaves, so that falls
   * back to any other.
   */
  again(): Request {
    const code = this.session.welcome.peek()?.code;
    const { after, ...request } = this.request;
    return code
      ? { ...request, code, resuming: true, orAny: !request.screen && isPlayRoom(this.session.roster.peek()) }
      : request;
  }

  /** Gives up the seat, and what was said in the room. */
  leave(): void {
    document.removeEventListener('visibilitychange', this.#onVisibility);
    this.locals?.leave();
    this.session.leave();
    forgetChat();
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
