// What a round's mode adds to a scene: roles, things and zones. As on the wire, a mode is called a game.

import {
  type Arena,
  type Circle,
  Flags,
  type GameInfo,
  Phase,
  Powers,
  type Role,
  RoleState,
  type Thing,
  type Zone,
  ZoneLook,
} from '../../../shared/protocol/protocol.ts';
import { byId } from './interpolation.ts';
import type { Scene, SceneLantern } from './scene.ts';
import { blend, clamp, distance, type Point } from './steps.ts';

/** The mode of an arena or of results, or null for Sparks. */
export function gameOf({ game }: Pick<Arena, 'game'>): GameInfo | null {
  return game?.id ? game : null;
}

/** Whether banked sparks are what a round is played for. */
export function scoresSparks(game: GameInfo | null): boolean {
  return !game || game.columns[0]?.id === 'score';
}

/** The last stretch, in which new sparks are golden. It is news only where they are the score. */
export function isGoldenHour({ phase, left, arena }: Scene): boolean {
  return phase === Phase.Play && left <= arena.goldenSteps && scoresSparks(gameOf(arena));
}

const WISP_LACKS = Powers.Flare | Powers.Dim | Powers.Gather | Powers.Bank;
const FROZEN_LACKS = Powers.Throw | Powers.Dash | Powers.Flare;
const LACKS_BY_STATE: Readonly<Record<RoleState, number>> = {
  [RoleState.In]: 0,
  [RoleState.Frozen]: FROZEN_LACKS,
  [RoleState.Out]: FROZEN_LACKS | WISP_LACKS,
  [RoleState.Wisp]: WISP_LACKS,
};

/** The powers that a lantern cannot use now: those that the mode has taken, and those that its state bars. */
export function lacksOf(role: Role | undefined): number {
  return role ? role.lacks | LACKS_BY_STATE[role.state] : 0;
}

export function isWisp({ role }: SceneLantern): boolean {
  return role?.state === RoleState.Wisp;
}

/** Whether a mode has put a lantern out, as a wisp or for good. */
export function isPutOut(state: RoleState | undefined): boolean {
  return state === RoleState.Out || state === RoleState.Wisp;
}

/** The things that the player sees, each at its place. One that a hidden lantern carries is left out. */
export function thingsIn({ garden, lanterns }: Scene): Thing[] {
  return (garden.things ?? []).flatMap((thing) => {
    const at: Point | undefined = thing.carrier ? byId(lanterns, thing.carrier) : thing;
    return at ? { ...thing, x: at.x, y: at.y } : [];
  });
}

export type SceneZone = Zone & Circle;

/** The zones that the player sees, each as it is now. One that follows a hidden lantern is left out. */
export function zonesIn({ garden, lanterns, elapsed }: Scene): SceneZone[] {
  return (garden.zones ?? []).flatMap((zone) => {
    const { from, to, since, until } = zone;
    const part = until > since ? clamp((elapsed - since) / (until - since), 0, 1) : 1;
    const at = zone.lantern ? byId(lanterns, zone.lantern) : blend(from, to, part);
    return at ? { ...zone, x: at.x, y: at.y, radius: from.radius + (to.radius - from.radius) * part } : [];
  });
}

export type Peril = 'night' | 'danger';

/** Whether a lit lantern is out in the night, or on dangerous ground. */
export function perilOf(lantern: SceneLantern, zones: readonly SceneZone[]): Peril | null {
  if (lantern.flags & Flags.Snuffed) return null;
  const holds = (zone: SceneZone) => distance(zone, lantern) <= zone.radius;
  const shelters = zones.filter(({ look }) => look === ZoneLook.Night);
  if (shelters.length > 0 && !shelters.some(holds)) return 'night';
  const threatens = (zone: SceneZone) => zone.look === ZoneLook.Danger && zone.lantern !== lantern.id;
  return zones.some((zone) => threatens(zone) && holds(zone)) ? 'danger' : null;
}
