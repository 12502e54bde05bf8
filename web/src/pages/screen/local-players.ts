// Everybody who plays at a screen with its own gamepads and keyboard: who has which, and who comes and goes.

import { effect, signal, untracked } from '@preact/signals';
import { ChatKind, EventKind, Phase, RESUME_SECONDS } from '../../../../shared/protocol/protocol.ts';
import { A, B, BACK, connected, START } from '../../controls/gamepad.ts';
import { t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import type { Scene } from '../../play/scene.ts';
import { stored } from '../../storage/stored.ts';
import { onChat } from '../chat/lines.ts';
import { suggestName } from '../identity.ts';
import { commandsRoom } from '../room/host.ts';
import type { ScreenPlayers, Visit } from '../room/visit.ts';
import { SharedKeyboard, type Source } from './keys.ts';
import { type KeptPlayer, LocalPlayer } from './local-player.ts';
import { Presses } from './presses.ts';
import { shareScene } from './shared-scene.ts';

/** Buttons that are still being hammered as a round ends do nothing for this long. */
const SETTLE_MS = 1000;
const HOLD_TO_LEAVE_MS = 1200;

const kept = stored<{ code: string; players: KeptPlayer[] } | null>(
  'localPlayers',
  null,
  (value) => {
    const players = (value as { players?: Partial<KeptPlayer>[] } | null)?.players;
    return Array.isArray(players) && players.every((each) => typeof each?.name === 'string' && !!each.token);
  },
  'session',
);

export class LocalPlayers implements ScreenPlayers {
  readonly players = signal<readonly LocalPlayer[]>([]);
  /** The last thing that the server had to tell one of them, such as why there is no seat. */
  readonly notice = signal<{ name: string; text: string } | null>(null);
  /** For each member who has asked where they are, when they last did. */
  readonly located = signal<ReadonlyMap<number, number>>(new Map());

  readonly #visit: Visit;
  readonly #ended = new AbortController();
  readonly #keyboard: SharedKeyboard;
  readonly #presses = new Map<number, Presses>();
  #resultsAt = Number.NEGATIVE_INFINITY;

  constructor(visit: Visit) {
    const { signal: ended } = this.#ended;
    this.#visit = visit;
    this.#keyboard = new SharedKeyboard(
      ended,
      () => this.#inRound(),
      () => this.#poll(performance.now()),
    );
    const hide = () => {
      if (document.hidden) for (const { session } of this.players.peek()) session.hide();
    };
    document.addEventListener('visibilitychange', hide, { signal: ended });
    const before = kept.peek();
    if (before?.code === visit.code) for (const player of before.players) this.#add(player);
  }

  join(watched: Scene, now: number): Scene {
    if (watched.phase === Phase.Results && this.#inRound()) this.#resultsAt = now;
    this.#poll(now);
    for (const each of watched.events) {
      if (each.is === 'event' && each.event.kind === EventKind.Located)
        this.located.value = new Map(this.located.peek()).set(each.event.who, now);
    }
    return shareScene(
      watched,
      this.players.peek().flatMap((player) => player.advance(now) ?? []),
    );
  }

  aims(): ReadonlyMap<number, number> {
    const aims = new Map<number, number>();
    for (const { member, aiming } of this.players.peek())
      if (aiming !== null) aims.set(member.peek()?.id ?? 0, aiming);
    return aims;
  }

  leave(): void {
    for (const player of this.players.peek()) this.#dismiss(player);
  }

  /** Drops the links. The server keeps the seats for a while, and this tab their tokens. */
  close(): void {
    this.#ended.abort();
    for (const { session } of this.players.peek()) session.close();
  }

  #inRound(): boolean {
    return this.#visit.readout.inRound.peek();
  }

  #poll(now: number): void {
    const sources: Source[] = [...connected(), ...this.#keyboard.halves()];
    const behindDialog = document.querySelector('dialog[open]') !== null;
    const phase = this.#visit.readout.phase.peek() ?? Phase.Lobby;
    const settled = this.#resultsAt + SETTLE_MS;
    for (const source of sources) {
      const presses = this.#presses.get(source.index) ?? new Presses();
      this.#presses.set(source.index, presses);
      const pressed = presses.read(source, now);
      if (behindDialog || (phase === Phase.Results && now < settled)) continue;
      const player = this.players.peek().find((each) => holds(each, source));
      for (const button of pressed) {
        if (button === START || button === BACK) this.#startOrOpenMenu(button);
        else if (player) player.press(button, phase);
        else if (button === A && !inAudience(this.#visit)) this.#seat(source);
      }
      if (player && !this.#inRound() && presses.held(B, HOLD_TO_LEAVE_MS, settled, now))
        this.#dismiss(player);
    }
    for (const player of this.players.peek()) {
      const source = sources.find((each) => holds(player, each));
      player.poll(source, this.#inRound() && !behindDialog, now);
      if (now - (player.unpluggedAt.peek() ?? now) > RESUME_SECONDS * 1000) this.#dismiss(player);
    }
  }

  #startOrOpenMenu(button: number): void {
    const { session, you, dialog } = this.#visit;
    if (button === START && !this.#inRound() && commandsRoom(session.roster.peek(), you.peek()))
      session.command('start');
    else dialog.value = 'menu';
  }

  /** A gamepad that comes back under another index takes the seat that one of its make has left. */
  #seat({ index, id }: Source): void {
    const orphan = this.players
      .peek()
      .find((each) => each.unpluggedAt.peek() !== null && each.kept.id === id);
    if (orphan) {
      orphan.kept.index = index;
      this.#save();
    } else this.#add({ index, id, name: suggestName(), token: '' });
  }

  #add(seat: KeptPlayer): void {
    const player = new LocalPlayer(seat, this.#visit.code, this.#visit.request.password ?? '');
    const { session } = player;
    const tell = (text: string) => {
      this.notice.value = { name: player.member.peek()?.name ?? seat.name, text };
    };
    this.players.value = [...this.players.peek(), player];
    onChat(session, (line) => {
      if (line.kind === ChatKind.Error || line.kind === ChatKind.Warning) tell(serverText(line));
    });
    effect(() => {
      const [status, welcome] = [session.status.value, session.welcome.value];
      untracked(() => {
        if (!this.players.value.includes(player) || this.#ended.signal.aborted) return;
        if (status.is === 'ended' || status.is === 'unreachable') {
          tell(status.is === 'ended' ? serverText(status.goodbye) : t('The server cannot be reached.'));
          this.#remove(player);
        } else if (welcome) {
          seat.token = welcome.token;
          this.#save();
        }
      });
    });
  }

  #dismiss(player: LocalPlayer): void {
    this.#remove(player);
    player.session.leave();
  }

  #remove(player: LocalPlayer): void {
    this.players.value = this.players.peek().filter((other) => other !== player);
    this.#save();
  }

  #save(): void {
    const players = this.players.peek().flatMap((player) => (player.kept.token ? player.kept : []));
    kept.value = { code: this.#visit.code, players };
  }
}

/** A screen that shows a tournament's heat is no member of it, and nobody can join there. */
export function inAudience({ you }: Visit): boolean {
  return you.peek()?.id === 0;
}

function holds({ kept: { index, id } }: LocalPlayer, source: Source): boolean {
  return index === source.index && id === source.id;
}
