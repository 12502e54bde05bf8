// Rooms as the admin routes describe them.

import type { Details, Listing } from '../../pages/api.gen.ts';
import { cluster, nameOf } from '../cluster.ts';

export type Places = [x: number, y: number][];

export function traitsOf(room: Listing | Details): string[] {
  const node = 'node' in room ? cluster.value?.nodes.find(({ id }) => id === room.node) : undefined;
  const traits = [
    room.hosted ? room.public && 'public' : 'no host',
    room.mode === 'teams' && 'teams',
    room.password && 'password',
    room.locked && 'locked',
    node !== undefined && nameOf(node),
  ];
  return traits.filter((trait) => typeof trait === 'string');
}
