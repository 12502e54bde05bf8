import { decodeMulti, encode } from '@msgpack/msgpack';
import { SERVER_MESSAGES, STRUCTS } from '../../shared/protocol/protocol.ts';
import { expect, test } from './fixtures.ts';

const UNKNOWN = 99;
const { Chat, Frame, Garden, Goodbye } = SERVER_MESSAGES;

/** Gives a message what a later server might: unknown values, an unknown flag, and one more field. */
function fromLater(message: unknown[]): unknown[] {
  const at = (struct: string, key: string) =>
    1 + (STRUCTS[struct]?.fields.findIndex(([name]) => name === key) ?? 0);
  if (message[0] === Garden) {
    message[at('Garden', 'weather')] = UNKNOWN;
    message[at('Garden', 'coming')] = UNKNOWN + 1;
  }
  if (message[0] === Frame) {
    for (const lantern of message[at('Frame', 'lanterns')] as number[][]) {
      const [id = 0, x = 0, y = 0, , , flags = 0] = lantern;
      lantern[5] = flags | (1 << 30);
      message[at('Frame', 'throws')] = [[1, id, x, y, UNKNOWN]];
      message[at('Frame', 'moths')] = [[1, UNKNOWN, UNKNOWN, x, y, 50, 0]];
      message[at('Frame', 'appeared')] = [[[1_000_000, x, y, 0, UNKNOWN], 0, 0]];
      message[at('Frame', 'events')] = [[UNKNOWN, id, id, 1, x, y]];
    }
  }
  return [...message, 'a later field'];
}

test.use({ flags: { bots: 0 } });

test('a page plays on through what only a later server knows', async ({ newPlayer }) => {
  const player = await newPlayer('Fern');
  let send = (_message: unknown[]) => {};
  let frames = 0;
  await player.page.routeWebSocket(/\/ws(\?cookie=later)?$/, (socket) => {
    send = (message) => socket.send(Buffer.from(encode(message)));
    socket.connectToServer().onMessage((data) => {
      const messages = [...decodeMulti(data as Buffer)] as unknown[][];
      frames += messages.filter(([type]) => type === Frame).length;
      socket.send(
        Buffer.concat([[UNKNOWN, 'a later message'], ...messages.map(fromLater)].map((m) => encode(m))),
      );
    });
  });
  await player.play();
  await player.playing();
  const first = frames;
  await expect.poll(() => frames).toBeGreaterThan(first + 20);

  send([Chat, UNKNOWN, 0, '', '', 'A later kind of line']);
  await expect(player.messages).toContainText('A later kind of line');
  send([Goodbye, UNKNOWN, 'A later reason to leave']);
  await expect(player.page.getByText('A later reason to leave')).toBeVisible();
});
