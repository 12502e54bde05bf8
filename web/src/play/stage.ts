// The client's state of one arena, from which scenes are built. A scene joins two times: the own
// lantern at the input clock, ahead of the room, and all else at the playhead, behind it.

import type { Arena, Frame, Garden, Member, Own, Role, Snapshot } from '../../../shared/protocol/protocol.ts';
import { Avatar } from './avatar.ts';
import { isPredicted, SceneEventQueue } from './events.ts';
import { Extrapolation } from './extrapolation.ts';
import { lacksOf } from './game.ts';
import type { InputRing } from './inputs.ts';
import { byId, Timeline } from './interpolation.ts';
import { NO_COVER, type Scene } from './scene.ts';
import type { Seen } from './sight.ts';
import { Sparks } from './sparks.ts';

/** A frame, with what came with it or last before it. A finished replay's has every lantern as it is. */
export interface Broadcast extends Partial<Seen> {
  arena: Arena;
  garden: Garden;
  snapshot: Snapshot | undefined;
  frame: Frame;
  own: Own | undefined;
}

export class Stage {
  readonly arena: Arena;
  readonly events: SceneEventQueue;
  /** Null for a spectator. */
  avatar: Avatar | null = null;

  readonly #you: number;
  readonly #inputs: InputRing;
  readonly #timeline = new Timeline();
  readonly #extrapolation: Extrapolation;
  readonly #sparks = new Sparks();
  /** The ids of the newest frame's lanterns, seen or not. */
  #seated = new Set<number>();
  /** The own lantern is not drawn in the past, so its role is the newest. */
  #ownRole: Role | undefined;

  constructor(arena: Arena, you: number, inputs: InputRing) {
    this.arena = arena;
    this.events = new SceneEventQueue(you);
    this.#extrapolation = new Extrapolation(this.#timeline, arena.grid);
    this.#you = you;
    this.#inputs = inputs;
  }

  /** Takes in a broadcast, and reports whether it corrected the prediction. */
  receive({ garden, snapshot, frame, own, unseen = [], found = false }: Broadcast): boolean {
    this.#seated = new Set([...unseen, ...frame.lanterns.map(({ id }) => id)]);
    const events = frame.events.filter((event) => !this.avatar?.hasShown(event));
    this.events.read({ ...frame, events }, this.#timeline.newest);
    this.#timeline.add(frame, garden);
    this.#sparks.apply(frame, snapshot, (spark, by) => {
      if (this.avatar?.pickups.has(spark.id)) return false;
      const yours = by === this.#you;
      if (by !== 0) this.events.add(frame.step, { is: 'gathered', who: by, spark }, yours);
      return !yours;
    });

    this.#ownRole = byId(garden.roles ?? [], this.#you);
    const lantern = byId(frame.lanterns, this.#you);
    if (!own || !lantern) this.avatar = null;
    else if (this.avatar) return this.avatar.confirm(frame, lantern, own, found);
    else this.avatar = new Avatar(this.arena, this.#inputs, this.#sparks, lantern, own);
    return false;
  }

  scene(playhead: number, ownPosition: number, members: readonly Member[]): Scene | null {
    const moment = this.#extrapolation.draw(playhead);
    const newest = this.#timeline.newest;
    if (!moment || !newest) return null;
    const { avatar } = this;
    const events = [
      ...this.events.take(playhead),
      ...(avatar?.predict(newest, lacksOf(this.#ownRole)) ?? []),
    ];

    const drawn = moment.lanterns.filter(({ id }) => id !== this.#you);
    const cover = avatar?.cover(moment.garden) ?? NO_COVER;
    if (avatar) drawn.push(avatar.draw(ownPosition, cover));
    const lanterns = drawn.flatMap((lantern) => {
      const member = byId(members, lantern.id);
      const role = lantern.id === this.#you ? this.#ownRole : byId(moment.garden.roles ?? [], lantern.id);
      return member ? { ...lantern, member, role } : [];
    });
    const own = byId(lanterns, this.#you) ?? null;

    const throws = moment.throws.filter(({ owner }) => !isPredicted(newest, owner, this.#you));
    if (avatar && own) throws.push(...avatar.throws.draw(ownPosition, own, lanterns, moment.moths));
    return {
      ...moment,
      arena: this.arena,
      own,
      cooldowns: avatar?.cooldowns ?? { dash: 0, throw: 0, flare: 0 },
      cover,
      lanterns,
      unseen: members.filter(({ id }) => this.#seated.has(id) && !byId(lanterns, id)),
      throws,
      sparks: this.#sparks.at(playhead, (id) => avatar?.pickups.has(id) ?? false),
      events,
    };
  }
}
