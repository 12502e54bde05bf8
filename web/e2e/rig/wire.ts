// Listens in on a page's socket. What the page sent says exactly what its controls did, however
// loaded the machine is; a position on the server would also depend on when it arrived.

import { expect, type Page } from '@playwright/test';
import { Buttons, DIRECTIONS, type Input } from '../../../shared/motion/motion.ts';
import { decode, decodeServer } from '../../../shared/protocol/codec.ts';
import {
  CLIENT_MESSAGES,
  type ClientMessage,
  type Inputs,
  type ServerMessage,
} from '../../../shared/protocol/messages.gen.ts';

export const [EAST, SOUTH, WEST, NORTH] = [0, DIRECTIONS / 4, DIRECTIONS / 2, (DIRECTIONS * 3) / 4];

export const decodeClient = (data: Uint8Array) => decode(CLIENT_MESSAGES, data) as ClientMessage[];

export class Wire {
  readonly sent: ClientMessage[] = [];
  readonly received: ServerMessage[] = [];

  /** Make it before the page joins a room. */
  constructor(page: Page) {
    page.on('websocket', (socket) => {
      socket.on('framesent', ({ payload }) => this.sent.push(...decodeClient(payload as Buffer)));
      socket.on('framereceived', ({ payload }) => this.received.push(...decodeServer(payload as Buffer)));
    });
  }

  get batches(): Inputs[] {
    return this.sent.filter((message) => message.type === 'Inputs');
  }

  get inputs(): Input[] {
    return this.batches.flatMap((batch) => batch.inputs);
  }

  latest<Type extends ServerMessage['type']>(type: Type) {
    return this.received.findLast((message) => message.type === type) as
      | Extract<ServerMessage, { type: Type }>
      | undefined;
  }

  /** Waits until the page steers in a direction, or with null until it stands still. */
  async steers(heading: number | null): Promise<void> {
    const now = () => {
      const input = this.inputs.at(-1);
      return input && (input.buttons & Buttons.Move ? input.heading : null);
    };
    await expect.poll(now, { intervals: [20] }).toBe(heading);
  }

  /** Does something, and returns the first input with the button down, once it is up again. */
  async presses(button: number, act: () => Promise<unknown>): Promise<Input> {
    const from = this.inputs.length;
    await act();
    const pressed = () => this.inputs.slice(from).find((input) => input.buttons & button);
    const over = () => pressed() !== undefined && !((this.inputs.at(-1)?.buttons ?? 0) & button);
    await expect.poll(over, { intervals: [20] }).toBe(true);
    return pressed() as Input;
  }

  /** Does something, and returns every button that was down during it or in the half second of steps after it. */
  async buttonsDuring(act: () => Promise<unknown>): Promise<number> {
    const from = this.inputs.length;
    await act();
    const until = this.inputs.length + 30;
    await expect.poll(() => this.inputs.length, { intervals: [20] }).toBeGreaterThan(until);
    return this.inputs.slice(from).reduce((all, input) => all | input.buttons, 0);
  }
}
