// Colyseus with its schema's binary patches, over its default WebSocket transport.

import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Client, Room, Server } from '@colyseus/core';
import { type SchemaType, schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { runClock } from './clock.ts';
import { anywhere, COLLECTIBLES, type Place, SEATS, steer, walk } from './game.ts';

const Collectible = schema({ x: t.uint16(), y: t.uint16() }, 'Collectible');
const Player = schema(
  { x: t.uint16(), y: t.uint16(), score: t.uint16(), heading: t.uint8().noSync() },
  'Player',
);
const State = schema({ players: t.map(Player), collectibles: t.array(Collectible) }, 'State');

const arenas = new Set<Arena>();

class Arena extends Room<{ state: SchemaType<typeof State> }> {
  maxClients = SEATS;
  state = new State();
  /** A plain copy to search, since each read of the schema's array goes through a proxy. */
  private places: Place[] = Array.from({ length: COLLECTIBLES }, anywhere);

  onCreate(): void {
    // tick sends the patches. With null here, each room would run a 60 Hz timer for its clock.
    this.patchRate = 60_000;
    for (const place of this.places) this.state.collectibles.push(new Collectible(place));
    this.onMessage('input', (client, heading: unknown) => {
      steer(this.state.players.get(client.sessionId), heading);
    });
    arenas.add(this);
  }

  onJoin(client: Client): void {
    this.state.players.set(client.sessionId, new Player({ ...anywhere(), score: 0, heading: 0 }));
  }

  onLeave(client: Client): void {
    this.state.players.delete(client.sessionId);
  }

  onDispose(): void {
    arenas.delete(this);
  }

  tick(): void {
    for (const player of this.state.players.values()) walk(player, this.places, this.take);
    this.broadcastPatch();
  }

  private take = (index: number): void => {
    const place = anywhere();
    this.places[index] = place;
    this.state.collectibles[index]?.assign(place);
  };
}

const http = createServer();
const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false });
server.define('arena', Arena);
await server.listen(0, '127.0.0.1');
runClock((http.address() as AddressInfo).port, () => {
  for (const arena of arenas) arena.tick();
});
