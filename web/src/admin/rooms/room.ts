// Rooms as the admin routes describe them.

import { cluster, nameOf } from '../cluster.ts';

export interface Summary {
  code: string;
  title: string;
  mode: string;
  phase: string;
  seats: number;
  people: number;
  public: boolean;
  password: boolean;
  locked: boolean;
  hosted: boolean;
  /** In the list of a cluster's rooms. */
  node?: string;
}

export interface Listing extends Summary {
  /** People and bots. */
  players: number;
  spectators: number;
  simMs: number;
  broadcastMs: number;
}

export interface Member {
  id: number;
  name: string;
  x: number;
  y: number;
  bot: boolean;
  host: boolean;
  connected: boolean;
  operator: boolean;
  muted: boolean;
  slot: number;
  team: number;
  score: number;
  pingMs: number;
  address: string;
  profile: string;
}

export type Places = [x: number, y: number][];

export interface Details extends Summary {
  round: number;
  secondsLeft: number;
  players: Member[];
  spectators: Member[];
  /** `cells` is base64, a byte a cell. */
  map: { width: number; height: number; cells: string; sparks: Places; beacons: Places; moths: Places };
}

export function traitsOf(room: Summary): string[] {
  const node = cluster.value?.nodes.find(({ id }) => id === room.node);
  const traits = [
    room.hosted ? room.public && 'public' : 'no host',
    room.mode === 'teams' && 'teams',
    room.password && 'password',
    room.locked && 'locked',
    node !== undefined && nameOf(node),
  ];
  return traits.filter((trait) => typeof trait === 'string');
}
