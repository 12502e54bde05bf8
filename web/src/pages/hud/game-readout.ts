// The part of the readout that is about the round's mode.

import { signal } from '@preact/signals';
import { STEPS_PER_SECOND } from '../../../../shared/motion/motion.gen.ts';
import {
  type GameInfo,
  Phase,
  type Role,
  RoleState,
  type Thing,
} from '../../../../shared/protocol/protocol.ts';
import { gameOf, lacksOf, type Peril, perilOf, zonesIn } from '../../play/game.ts';
import type { Scene } from '../../play/scene.ts';

const NONE: readonly never[] = [];
/** A mode's clocks are read this many steps apart. */
const CLOCK_STEPS = STEPS_PER_SECOND / 5;

export class GameReadout {
  /** Null in Sparks. */
  readonly info = signal<GameInfo | null>(null);
  readonly hasBeacons = signal(true);
  readonly roles = signal<readonly Role[]>(NONE);
  readonly things = signal<readonly Thing[]>(NONE);
  readonly elapsed = signal(0);

  /** Of the player's own lantern. */
  readonly state = signal<RoleState>(RoleState.In);
  readonly lacks = signal(0);
  readonly peril = signal<Peril | null>(null);

  update(scene: Scene): void {
    const { garden, own } = scene;
    this.info.value = gameOf(scene.arena);
    this.hasBeacons.value = garden.beacons.length > 0;
    this.roles.value = garden.roles?.length ? garden.roles : NONE;
    this.things.value = garden.things?.length ? garden.things : NONE;
    this.elapsed.value = Math.floor(scene.elapsed / CLOCK_STEPS) * CLOCK_STEPS;
    this.state.value = own?.role?.state ?? RoleState.In;
    this.lacks.value = lacksOf(own?.role);
    this.peril.value = own && scene.phase === Phase.Play ? perilOf(own, zonesIn(scene)) : null;
  }
}
