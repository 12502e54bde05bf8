// Socket.IO at its leanest: WebSocket only, no compression, and one small JSON broadcast for each room.

import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Server } from 'socket.io';
import { runClock } from './clock.ts';
import { anywhere, COLLECTIBLES, type Place, steer, type Walker, walk } from './game.ts';

interface Room {
  players: Map<number, Walker>;
  collectibles: Place[];
  nextId: number;
}

const http = createServer();
const io = new Server(http, { transports: ['websocket'], serveClient: false });
const rooms = new Map<string, Room>();

io.on('connection', (socket) => {
  const name = String(socket.handshake.query.room);
  const room = rooms.get(name) ?? {
    players: new Map(),
    collectibles: Array.from({ length: COLLECTIBLES }, anywhere),
    nextId: 0,
  };
  rooms.set(name, room);
  const id = room.nextId++;
  const { x, y } = anywhere();
  const player = { x, y, score: 0, heading: 0 };
  room.players.set(id, player);

  socket.join(name);
  socket.emit('welcome', id, room.collectibles);
  socket.on('input', (heading: unknown) => steer(player, heading));
  socket.on('disconnect', () => {
    room.players.delete(id);
    if (room.players.size === 0) rooms.delete(name);
  });
});

function tick(): void {
  for (const [name, { players, collectibles }] of rooms) {
    const positions: number[] = [];
    const moved: number[] = [];
    const take = (index: number): void => {
      const place = anywhere();
      collectibles[index] = place;
      moved.push(index, place.x, place.y);
    };
    for (const [id, player] of players) {
      walk(player, collectibles, take);
      positions.push(id, player.x, player.y, player.score);
    }
    io.to(name).emit('frame', positions, moved);
  }
}

http.listen(0, '127.0.0.1', () => runClock((http.address() as AddressInfo).port, tick));
