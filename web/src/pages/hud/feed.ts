// The feed: what was stolen, banked and bitten, in a few lines that come and go.

import { signal } from '@preact/signals';
import { type Event, EventKind, type Member, MothKind } from '../../../../shared/protocol/protocol.ts';
import { type Message, msg } from '../../i18n/index.ts';
import { byId } from '../../play/interpolation.ts';
import type { Scene, SceneEvent } from '../../play/scene.ts';

const LINES = 4;
const SHOWN_MS = 6000;
/** Events between other players are left out of the feed below this many sparks. */
const NEWSWORTHY = 3;

/** A sentence and its arguments, of which members are shown by name. */
export interface Story {
  text: Message<string>;
  values: Record<string, Member | Message | number>;
  /** The player, whom the sentence calls <b>you</b>. */
  you?: Member;
}

export interface FeedLine {
  key: number;
  at: number;
  story: Story;
}

export class Feed {
  readonly lines = signal<readonly FeedLine[]>([]);
  #count = 0;

  update(scene: Scene, now: number): void {
    for (const sceneEvent of scene.events) {
      const story = sceneEvent.is === 'event' && storyOf(sceneEvent.event, scene);
      if (story)
        this.lines.value = [...this.lines.value.slice(1 - LINES), { key: this.#count++, at: now, story }];
    }
    const oldest = this.lines.value[0];
    if (oldest && now - oldest.at > SHOWN_MS) this.lines.value = this.lines.value.slice(1);
  }
}

const A_MOTH: Readonly<Record<MothKind, Message>> = {
  // translators: The object of “A nest let out {moth}” and “{who} burned up {moth}”.
  [MothKind.Flutter]: msg('a Flutter'),
  // translators: The object of “A nest let out {moth}” and “{who} burned up {moth}”.
  [MothKind.Frostwing]: msg('a Frostwing'),
  // translators: The object of “A nest let out {moth}” and “{who} burned up {moth}”.
  [MothKind.Emperor]: msg('an Emperor'),
};

// translators: Stands for {who} in “{who} snuffed {whom}” and “{who} knocked {count} loose from {whom}”.
const SOMEBODY = msg('Somebody');
// translators: Stands for {who} in “{who} snuffed {whom}” and “{who} knocked {count} loose from {whom}”.
const LIGHTNING = msg('Lightning');

/** The player has sentences of their own, since verbs and pronouns change with the person. */
const HIT = {
  // translators: {count} is a number of sparks.
  others: msg('{who} knocked {count} loose from {whom}'),
  byYou: msg('<b>You</b> knocked {count} loose from {whom}'),
  toYou: msg('{who} knocked {count} loose from <b>you</b>'),
};
const AMBUSH = {
  // translators: {count} is the number of sparks that {whom} dropped.
  others: msg('{who} ambushed {whom}, spilling {count}'),
  byYou: msg('<b>You</b> ambushed {whom}, spilling {count}'),
  toYou: msg('{who} ambushed <b>you</b>, spilling {count}'),
};
const SNUFFED = {
  others: msg('{who} snuffed {whom}'),
  byYou: msg('<b>You</b> snuffed {whom}'),
  toYou: msg('{who} snuffed <b>you</b>'),
};
const SPILLED = {
  // translators: {count} is the number of sparks that {whom} dropped.
  others: msg('{who} snuffed {whom}, spilling {count}'),
  byYou: msg('<b>You</b> snuffed {whom}, spilling {count}'),
  toYou: msg('{who} snuffed <b>you</b>, spilling {count}'),
};

/** What snuffed a lantern when no player did. The blow is an event of the same step, and so at the same place. */
function snufferOf({ whom, x, y }: Event, events: readonly SceneEvent[]): Message | null {
  const blows = events
    .flatMap((each) => (each.is === 'event' ? [each.event] : []))
    .filter((blow) => blow.whom === whom && blow.x === x && blow.y === y);
  const bitten = blows.some(({ kind }) => kind === EventKind.Bite);
  const struck = blows.some(({ kind, who }) => kind === EventKind.Hit && who === 0);
  // translators: Stands for {who} in “{who} snuffed {whom}”.
  if (bitten) return struck ? msg('A moth and lightning') : msg('A moth');
  return struck ? LIGHTNING : null;
}

/** An ambush is an event of its own, beside its hit. */
function isAmbush({ who, whom }: Event, events: readonly SceneEvent[]): boolean {
  return events.some(
    (each) =>
      each.is === 'event' &&
      each.event.kind === EventKind.Ambush &&
      each.event.who === who &&
      each.event.whom === whom,
  );
}

function storyOf(event: Event, { lanterns, unseen, own, events }: Scene): Story | null {
  const member = (id: number) => lanterns.find((lantern) => lantern.id === id)?.member ?? byId(unseen, id);
  // For moths' events one of these is a moth's id, and is not used.
  const [who, whom, { amount }] = [member(event.who), member(event.whom), event];
  const matters = (...about: Member[]) => amount >= (about.some(({ id }) => id === own?.id) ? 1 : NEWSWORTHY);
  const [byYou, toYou] = [!!who && who.id === own?.id, !!whom && whom.id === own?.id];
  const person = toYou ? 'toYou' : byYou ? 'byYou' : 'others';
  const tell = (text: Story['text'], values: Story['values'] = {}): Story => ({
    text,
    values: { count: amount, ...values },
    you: own?.member,
  });
  // translators: A moth of an unknown kind, as the object of a sentence.
  const moth = A_MOTH[amount as MothKind] ?? msg('a moth');

  switch (event.kind) {
    case EventKind.Hit:
      if (!whom || !matters(who ?? whom, whom)) return null;
      return tell((isAmbush(event, events) ? AMBUSH : HIT)[person], {
        who: who ?? (event.who ? SOMEBODY : LIGHTNING),
        whom,
      });
    case EventKind.Snuffed: {
      if (!whom) return null;
      const by = event.who ? (who ?? SOMEBODY) : snufferOf(event, events);
      if (by) return tell((amount ? SPILLED : SNUFFED)[person], { who: by, whom });
      // What is left is a house rule's harm, or a fire that a player lit before leaving.
      if (toYou)
        return tell(amount ? msg('<b>You</b> burned out, spilling {count}') : msg('<b>You</b> burned out'));
      return tell(amount ? msg('{whom} burned out, spilling {count}') : msg('{whom} burned out'), { whom });
    }
    case EventKind.Banked:
      if (!who || !matters(who)) return null;
      if (byYou) return tell(msg('<b>You</b> banked {count, plural, one {# spark} other {# sparks}}'));
      return tell(msg('{who} banked {count, plural, one {# spark} other {# sparks}}'), { who });
    case EventKind.Bonus:
      // translators: {count} is a number of sparks.
      return byYou ? tell(msg('<b>You</b> earned {count} more for a big load')) : null;
    case EventKind.BeaconMoved:
      return tell(msg('A beacon has moved'));
    case EventKind.Bite:
      if (!whom || !matters(whom)) return null;
      if (toYou)
        return tell(msg('A moth ate {count, plural, one {# spark} other {# sparks}} from <b>you</b>'));
      return tell(msg('A moth ate {count, plural, one {# spark} other {# sparks}} from {whom}'), { whom });
    case EventKind.MothSpawned:
      return tell(msg('A nest let out {moth}'), { moth });
    case EventKind.MothDied:
      if (!who) return null;
      return tell(byYou ? msg('<b>You</b> burned up {moth}') : msg('{who} burned up {moth}'), { who, moth });
    case EventKind.EncounterEnded:
      return byYou && amount > 0 ? tell(msg('<b>You</b> earned {count} XP from moths')) : null;
    default:
      return null;
  }
}
