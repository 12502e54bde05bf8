// Bun.serve at its leanest: no compression, and one binary publish for each room, which uWebSockets fans out in native code.

import { runClock } from './clock.ts';
import { anywhere, COLLECTIBLES, type Place, SEATS, steer, type Walker, walk } from './game.ts';

interface Room {
  players: Set<Player>;
  collectibles: Place[];
  nextId: number;
}

interface Player extends Walker {
  id: number;
  room: string;
}

// A message is 16-bit numbers, of which the first is one of these.
const WELCOME = 1;
const FRAME = 2;

const rooms = new Map<string, Room>();

const server = Bun.serve<Player>({
  hostname: '127.0.0.1',
  port: 0,
  fetch(request, self) {
    const room = new URL(request.url).searchParams.get('room') ?? '';
    const { x, y } = anywhere();
    const upgraded = self.upgrade(request, { data: { x, y, score: 0, heading: 0, id: 0, room } });
    return upgraded ? undefined : new Response('Only WebSockets are served.', { status: 400 });
  },
  websocket: {
    perMessageDeflate: false,
    open(socket) {
      const player = socket.data;
      const room = rooms.get(player.room) ?? {
        players: new Set(),
        collectibles: Array.from({ length: COLLECTIBLES }, anywhere),
        nextId: 0,
      };
      rooms.set(player.room, room);
      player.id = room.nextId++;
      room.players.add(player);
      socket.subscribe(player.room);
      socket.send(Uint16Array.of(WELCOME, player.id, ...room.collectibles.flatMap(({ x, y }) => [x, y])));
    },
    message(socket, message) {
      steer(socket.data, message[0]);
    },
    close({ data: player }) {
      const room = rooms.get(player.room);
      room?.players.delete(player);
      if (room?.players.size === 0) rooms.delete(player.room);
    },
  },
});

/** Every room's frame is built here: the players, and then the collectibles that have moved. */
const frame = new Uint16Array(2 + SEATS * (4 + 3 * COLLECTIBLES));

function tick(): void {
  for (const [name, { players, collectibles }] of rooms) {
    frame[0] = FRAME;
    frame[1] = players.size;
    let next = 2;
    let end = next + 4 * players.size;
    const take = (index: number): void => {
      const place = anywhere();
      collectibles[index] = place;
      frame[end++] = index;
      frame[end++] = place.x;
      frame[end++] = place.y;
    };
    for (const player of players) {
      walk(player, collectibles, take);
      frame[next++] = player.id;
      frame[next++] = player.x;
      frame[next++] = player.y;
      frame[next++] = player.score;
    }
    server.publish(name, frame.subarray(0, end));
  }
}

runClock(Number(server.url.port), tick);
