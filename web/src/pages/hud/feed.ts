// The feed: what was stolen, banked and bitten, in a few lines that come and go.

import { signal } from '@preact/signals';
import { type Event, EventKind, type Member, MothKind } from '../../../../shared/protocol/protocol.ts';
import type { Scene, SceneEvent } from '../../play/scene.ts';
import { MOTHS } from '../lore.ts';
import { count } from '../text.ts';

const LINES = 4;
const SHOWN_MS = 6000;
/** Events between other players are left out of the feed below this many sparks. */
const NEWSWORTHY = 3;

/** A line's parts: plain text, and members to show by name. */
export type Story = (string | Member)[];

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

function mothName(kind: number): string {
  const name = MOTHS[kind as MothKind]?.name ?? 'moth';
  return `${kind === MothKind.Emperor ? 'an' : 'a'} ${name}`;
}

/** What snuffed a lantern when no player did. The blow is an event of the same step, and so at the same place. */
function snufferOf({ whom, x, y }: Event, events: readonly SceneEvent[]): string | null {
  const blows = events
    .flatMap((each) => (each.is === 'event' ? [each.event] : []))
    .filter((blow) => blow.whom === whom && blow.x === x && blow.y === y);
  const bitten = blows.some(({ kind }) => kind === EventKind.Bite);
  const struck = blows.some(({ kind, who }) => kind === EventKind.Hit && who === 0);
  if (bitten) return struck ? 'A moth and lightning' : 'A moth';
  return struck ? 'Lightning' : null;
}

function storyOf(event: Event, { lanterns, own, events }: Scene): Story | null {
  const member = (id: number) => lanterns.find((lantern) => lantern.id === id)?.member;
  // For moths' events one of these is a moth's id, and is not used.
  const [who, whom, { amount }] = [member(event.who), member(event.whom), event];
  const matters = (...about: Member[]) => amount >= (about.some(({ id }) => id === own?.id) ? 1 : NEWSWORTHY);

  switch (event.kind) {
    case EventKind.Hit:
      if (!whom || !matters(who ?? whom, whom)) return null;
      return [who ?? (event.who ? 'Somebody' : 'Lightning'), ` knocked ${amount} loose from `, whom];
    case EventKind.Snuffed: {
      if (!whom) return null;
      const by = event.who ? (who ?? 'Somebody') : snufferOf(event, events);
      const spill = amount ? `, spilling ${amount}` : '';
      // What is left is a house rule's harm, or a fire that a player lit before leaving.
      return by ? [by, ' snuffed ', whom, spill] : [whom, ' burned out', spill];
    }
    case EventKind.Banked:
      return who && matters(who) ? [who, ` banked ${count(amount, 'spark')}`] : null;
    case EventKind.BeaconMoved:
      return ['A beacon has moved'];
    case EventKind.Bite:
      return whom && matters(whom) ? [`A moth ate ${count(amount, 'spark')} from `, whom] : null;
    case EventKind.MothSpawned:
      return [`A nest let out ${mothName(amount)}`];
    case EventKind.MothDied:
      return who ? [who, ` burned up ${mothName(amount)}`] : null;
    case EventKind.EncounterEnded:
      return who && who.id === own?.id && amount > 0 ? [who, ` earned ${amount} XP from moths`] : null;
    default:
      return null;
  }
}
