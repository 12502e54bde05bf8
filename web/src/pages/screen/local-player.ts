// One player at a screen, on a gamepad or half of the keyboard. Each has a session, as a second tab would.

import { computed, signal } from '@preact/signals';
import { Mode, Phase } from '../../../../shared/protocol/protocol.ts';
import { assisted, nearestTarget } from '../../controls/assist.ts';
import { A, Gamepads, LEFT, RIGHT, Y } from '../../controls/gamepad.ts';
import { InputState } from '../../controls/input-state.ts';
import type { Intent } from '../../play/intent.ts';
import { byId } from '../../play/interpolation.ts';
import type { Scene } from '../../play/scene.ts';
import { Session } from '../../play/session.ts';
import { device } from '../identity.ts';
import { profileSeed, socketUrl } from '../profile-claim.ts';
import { BUILD } from '../served.ts';
import type { Source } from './keys.ts';
import { Feelings, RUMBLES, type Rumble } from './rumble.ts';

/** What outlasts a reload. `index` and `id` are those of the player's Source. */
export interface KeptPlayer {
  index: number;
  id: string;
  name: string;
  token: string;
}

export class LocalPlayer {
  readonly session: Session;
  readonly member = computed(() =>
    byId(this.session.roster.value?.members ?? [], this.session.welcome.value?.you ?? 0),
  );
  /** Since when its gamepad has been missing, or null. */
  readonly unpluggedAt = signal<number | null>(null);
  /** The ballot's card that it points at, from 0. */
  readonly card = signal(0);
  readonly kept: KeptPlayer;

  readonly #input = new InputState();
  readonly #sticks = new Gamepads();
  readonly #feelings = new Feelings();
  #source: Source | undefined;
  #scene: Scene | null = null;

  constructor(kept: KeptPlayer, code: string, password: string) {
    const { name, token } = kept;
    this.kept = kept;
    this.session = new Session({
      url: socketUrl(),
      hello: {
        build: BUILD,
        name,
        code,
        token,
        device: device.peek(),
        profileSeed,
        password,
        watch: false,
        atScreen: true,
      },
      intent: () => this.#intent(),
    });
  }

  /** Reads its gamepad, which may be missing. Outside a round, or behind a dialog, it does not steer. */
  poll(source: Source | undefined, steers: boolean, now: number): void {
    this.#source = source;
    if (source) this.unpluggedAt.value = null;
    else this.unpluggedAt.value ??= now;
    this.#input.active = steers;
    if (!steers) this.#input.clear();
    this.#sticks.poll(this.#input, source && steers ? [source] : []);
  }

  /** Makes the inputs that are due. Without its gamepad it makes none, so that a stand-in plays. */
  advance(now: number): Scene | null {
    if (!this.#source) {
      this.session.hide();
      return null;
    }
    const scene = this.session.scene(now);
    if (!scene) return null;
    if (!this.#scene) this.#rumble(RUMBLES.seated);
    this.#scene = scene;
    this.#input.dim.follow(scene.cover);
    const felt = this.#feelings.read(scene, this.#sticks.heading !== null);
    if (felt) this.#rumble(felt);
    return scene;
  }

  /** Where its right stick is aiming, for the renderer to show. */
  get aiming(): number | null {
    const [scene, angle] = [this.#scene, this.#sticks.aiming];
    return scene?.own && angle !== null ? assisted(scene, scene.own, angle) : null;
  }

  /** A button's meaning apart from steering. */
  press(button: number, phase: Phase): void {
    const { session } = this;
    const [member, roster, ballot] = [this.member.peek(), session.roster.peek(), session.ballot.peek()];
    if (!member || !roster) return;
    if (button === Y) session.command('where');
    if (phase !== Phase.Lobby && phase !== Phase.Results) return;
    const by = Number(button === RIGHT) - Number(button === LEFT);
    if (ballot && phase === Phase.Results) {
      this.card.value = (this.card.peek() + by + ballot.cards.length) % ballot.cards.length;
      const card = this.card.peek() + 1;
      if (button === A && card !== member.vote) session.command('vote', 0, `${card} ${ballot.round}`);
    } else if (button === A) {
      // untranslated: the command's arguments
      session.command('ready', 0, member.ready ? 'off' : 'on');
    } else if (by !== 0 && phase === Phase.Lobby && roster.settings.mode === Mode.Teams) {
      const { teams } = roster.settings;
      session.command('pick', 0, String(1 + ((member.team - 1 + by + teams) % teams)));
    }
  }

  #intent(): Intent {
    const [input, scene] = [this.#input, this.#scene];
    const throwing = input.take('throw');
    let aim: number | null = null;
    if (throwing && scene?.own)
      aim =
        typeof input.aim === 'number'
          ? assisted(scene, scene.own, input.aim)
          : nearestTarget(scene, scene.own);
    return {
      heading: this.#sticks.heading,
      aim,
      throw: throwing,
      dash: input.take('dash'),
      flare: input.take('flare'),
      dim: input.dim.read(this.#sticks.dimming),
    };
  }

  #rumble(effect: Rumble): void {
    this.#source?.vibrationActuator?.playEffect('dual-rumble', effect).catch(() => {});
  }
}
