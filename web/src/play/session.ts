// One player's session in one room: the netcode's interface to the pages. docs/netcode.md explains the parts.

import { type ReadonlySignal, signal } from '@preact/signals-core';
import {
  type Arena,
  type Ballot,
  type Ban,
  type Chat,
  ChatKind,
  type Command,
  type Cup,
  type Garden,
  type HouseRule,
  MAX_TEXT_BYTES,
  Naming,
  type OfferedGame,
  type Panel,
  Phase,
  type Results,
  type Roster,
  type Saved,
  type Say,
  type ServerMessage,
  type Sync,
  type Waiting,
  type Welcome,
} from '../../../shared/protocol/protocol.ts';
import { type Message, msg, t } from '../i18n/index.ts';
import { partsOf } from '../i18n/parts.ts';
import { type Greeting, Link, type Status } from '../net/link.ts';
import { browser, type Platform } from '../net/platform.ts';
import type { Intent } from './intent.ts';
import { byId } from './interpolation.ts';
import type { Scene } from './scene.ts';
import { applySight } from './sight.ts';
import type { Broadcast } from './stage.ts';
import { type NetStats, Stats } from './stats.ts';
import { Stream } from './stream.ts';

export type { NetStats, Status };

export interface SessionOptions {
  /** The socket's address, with ws: or wss:. */
  url: string;
  hello: Greeting;
  /** Read once for each step. */
  intent: () => Intent;
  /** The lines that the log begins with. */
  chat?: readonly ChatLine[];
  platform?: Platform;
}

/** `person` is the speaker's, or 0. It is noted on arrival, as the speaker's id may pass to somebody else. */
export type ChatLine = Chat & { key: number; person: number };

const CHAT_LINES = 200;
/** How many lines and commands may wait for the link to come back. */
const OUTBOX = 8;

export class Session {
  readonly #welcome = signal<Welcome | null>(null);
  readonly #roster = signal<Roster | null>(null);
  readonly #arena = signal<Arena | null>(null);
  readonly #sync = signal<Sync | null>(null);
  readonly #results = signal<Results | null>(null);
  readonly #saved = signal<Saved | null>(null);
  readonly #ballot = signal<Ballot | null>(null);
  readonly #cup = signal<Cup | null>(null);
  readonly #games = signal<readonly OfferedGame[]>([]);
  readonly #rules = signal<readonly HouseRule[]>([]);
  readonly #bans = signal<readonly Ban[]>([]);
  readonly #waiting = signal<Waiting | null>(null);
  readonly #panels = signal<readonly Panel[]>([]);
  readonly #ruleCommands = signal<readonly string[]>([]);
  readonly #shout = signal<Chat | null>(null);
  readonly #chat = signal<readonly ChatLine[]>([]);

  readonly status: ReadonlySignal<Status>;
  readonly stalled: ReadonlySignal<boolean>;
  readonly welcome: ReadonlySignal<Welcome | null> = this.#welcome;
  readonly roster: ReadonlySignal<Roster | null> = this.#roster;
  readonly arena: ReadonlySignal<Arena | null> = this.#arena;
  readonly sync: ReadonlySignal<Sync | null> = this.#sync;
  /** Null again once the next round begins. */
  readonly results: ReadonlySignal<Results | null> = this.#results;
  /** Whether those results were saved to the player's profile. Null with no profile. */
  readonly saved: ReadonlySignal<Saved | null> = this.#saved;
  /** The cards that go with those results, in a room that votes on its next round. */
  readonly ballot: ReadonlySignal<Ballot | null> = this.#ballot;
  /** The cup that is on, or whose ceremony is. */
  readonly cup: ReadonlySignal<Cup | null> = this.#cup;
  /** The modes on offer, Sparks first. */
  readonly games: ReadonlySignal<readonly OfferedGame[]> = this.#games;
  /** The house rules on offer, what those that are running show, and the last thing that one shouted. */
  readonly rules: ReadonlySignal<readonly HouseRule[]> = this.#rules;
  readonly panels: ReadonlySignal<readonly Panel[]> = this.#panels;
  readonly shout: ReadonlySignal<Chat | null> = this.#shout;
  /** The chat commands that the running house rules add. */
  readonly ruleCommands: ReadonlySignal<readonly string[]> = this.#ruleCommands;
  /** The room's bans. Only the host is told of them. */
  readonly bans: ReadonlySignal<readonly Ban[]> = this.#bans;
  /** The names to approve, and who was turned away. Only the host is told of them. */
  readonly waiting: ReadonlySignal<Waiting | null> = this.#waiting;
  /** The latest lines, oldest first. */
  readonly chat: ReadonlySignal<readonly ChatLine[]> = this.#chat;

  readonly #platform: Platform;
  readonly #intent: () => Intent;
  readonly #link: Link;
  readonly #stats = new Stats();
  readonly #outbox: (Say | Command)[] = [];
  /** The latest person to have had each member id. A speaker's last line may come after their departure. */
  readonly #people = new Map<number, number>();
  #garden: Garden | null = null;
  #stream: Stream | null = null;

  constructor({ url, hello, intent, chat = [], platform = browser }: SessionOptions) {
    this.#platform = platform;
    this.#intent = intent;
    this.#link = new Link(platform, url, hello, (messages) => this.#receive(messages));
    this.status = this.#link.status;
    this.stalled = this.#link.stalled;
    this.#chat.value = chat;
  }

  /** Makes the inputs that are due, and returns what to draw. Call it on each animation frame. */
  scene(now: number): Scene | null {
    return this.#stream?.scene(now, this.#intent, this.#roster.peek()?.members ?? []) ?? null;
  }

  /** Says that the tab is being hidden. The next `scene` returns to the present. */
  hide(): void {
    this.#stream?.hide();
  }

  say(text: string): void {
    this.#post({ type: 'Say', text });
  }

  command(verb: string, target = 0, text = ''): void {
    this.#post({ type: 'Command', verb, target, text });
  }

  /** Shows a refusal of the page's own, as the server's are shown. */
  refuse(message: Message): void {
    const [text, parts] = [t(message), partsOf(message)];
    this.#log({ type: 'Chat', kind: ChatKind.Error, from: 0, name: '', to: '', text, parts, urgent: false });
  }

  /** Gives up the seat. The status is 'ended' once the server has heard. */
  leave(): void {
    this.#stream?.stop();
    this.#link.leave();
  }

  /** Drops the link, and leaves the seat to be resumed. */
  close(): void {
    this.#stream?.stop();
    this.#link.close();
  }

  netStats(): NetStats {
    return this.#stats.read(this.#platform.now());
  }

  #receive(messages: ServerMessage[]): void {
    for (const message of messages) this.#note(message);
    if (this.#link.open) for (const waiting of this.#outbox.splice(0)) this.#link.send(waiting);
    // A frame and the parts that go with it always share a WebSocket message.
    const frame = messages.find((message) => message.type === 'Frame');
    const snapshot = messages.find((message) => message.type === 'Snapshot');
    const own = messages.find((message) => message.type === 'Own');
    const sight = messages.find((message) => message.type === 'Sight');
    const arena = this.#arena.peek();
    const garden = this.#garden;
    const you = this.#welcome.peek()?.you;
    if (frame && arena && garden && you !== undefined)
      this.#play(you, { arena, garden, snapshot, own, ...applySight(frame, sight) });
  }

  #note(message: ServerMessage): void {
    switch (message.type) {
      case 'Welcome':
        this.#welcome.value = message;
        this.#panels.value = [];
        this.#ruleCommands.value = [];
        this.#bans.value = [];
        this.#waiting.value = null;
        this.#cup.value = null;
        this.#results.value = null;
        this.#stream?.stop();
        this.#stream = null;
        break;
      case 'Waiting':
        this.#waiting.value = message;
        break;
      case 'Roster':
        // The log has names that the host has just taken out of sight.
        if ((message.settings.names ?? Naming.Chosen) > (this.#roster.peek()?.settings.names ?? Naming.Given))
          this.#chat.value = [];
        this.#roster.value = message;
        for (const { id, person } of message.members) this.#people.set(id, person);
        break;
      case 'Bans':
        this.#bans.value = message.bans;
        break;
      case 'Arena':
        this.#arena.value = message;
        break;
      case 'Garden':
        this.#garden = message;
        break;
      case 'Frame':
        if (message.phase === Phase.Countdown || message.phase === Phase.Play) this.#results.value = null;
        break;
      case 'Sync':
        this.#sync.value = message;
        break;
      case 'Results':
        this.#results.value = message;
        this.#saved.value = null;
        this.#ballot.value = null;
        break;
      case 'Cup':
        this.#cup.value = message.id ? message : null;
        break;
      case 'Ballot':
        this.#ballot.value = message.cards.length > 0 ? message : null;
        break;
      case 'Saved':
        if (message.round === this.#results.peek()?.round) this.#saved.value = message;
        break;
      case 'Games':
        this.#games.value = message.games;
        break;
      case 'HouseRules':
        this.#rules.value = message.rules;
        break;
      case 'Board':
        this.#panels.value = message.panels;
        this.#ruleCommands.value = message.commands ?? [];
        break;
      case 'Chat':
        if (message.kind === ChatKind.Shout) this.#shout.value = message;
        else this.#log(message);
        break;
    }
  }

  #play(you: number, broadcast: Broadcast): void {
    this.#stream ??= new Stream(this.#platform, this.#link, you, broadcast);
    const corrected = this.#stream.receive(broadcast);
    const { timing } = this.#stream;
    const ping = byId(this.#sync.peek()?.scores ?? [], you)?.ping || timing.ping;
    this.#stats.note(this.#platform.now(), { ...timing, ping }, corrected, this.#link.bytes);
  }

  #post(message: Say | Command): void {
    if (new TextEncoder().encode(message.text).length > MAX_TEXT_BYTES)
      this.refuse(msg('That is too long to send.'));
    else if (this.#link.open && !this.stalled.peek()) this.#link.send(message);
    else if (this.#outbox.length < OUTBOX) this.#outbox.push(message);
    else this.refuse(msg('That was not sent, because the connection is down.'));
  }

  #log(line: Chat): void {
    const lines = this.#chat.peek();
    const [key, person] = [(lines.at(-1)?.key ?? 0) + 1, this.#people.get(line.from) ?? 0];
    this.#chat.value = [...lines.slice(1 - CHAT_LINES), { ...line, key, person }];
  }
}
