// What surrounds a shared screen: emulated gamepads, and guests who have only a socket.

import type { Page } from '@playwright/test';
import { encodeClient, FEATURES, VERSION } from '../../../shared/protocol/protocol.ts';

interface EmulatedPad {
  index: number;
  id: string;
  mapping: 'standard';
  axes: number[];
  buttons: { pressed: boolean }[];
  vibrationActuator: { playEffect(): Promise<void> };
  rumbles: number;
}

declare global {
  var pads: (EmulatedPad | null)[];
}

/** Gamepads of one make. As in a browser, each is unknown to a page until it is touched. */
export class Pads {
  readonly #page: Page;

  private constructor(page: Page) {
    this.#page = page;
  }

  static async of(page: Page): Promise<Pads> {
    await page.addInitScript(() => {
      globalThis.pads = [null, null, null, null];
      navigator.getGamepads = () => pads as unknown as Gamepad[];
    });
    return new Pads(page);
  }

  /** Sets the left stick and the buttons that are down, and waits until the page has had two frames. */
  async hold(index: number, stick: [number, number], ...down: number[]): Promise<void> {
    await this.#page.evaluate(
      async ({ index, stick, down }) => {
        const pad: EmulatedPad = {
          index,
          id: 'Emulated pad',
          mapping: 'standard',
          axes: [...stick, 0, 0],
          buttons: Array.from({ length: 17 }, (_, button) => ({ pressed: down.includes(button) })),
          vibrationActuator: { playEffect: async () => void pad.rumbles++ },
          rumbles: pads[index]?.rumbles ?? 0,
        };
        const unknown = !pads[index];
        pads[index] = pad;
        // A page at rest takes a moment to notice a new gamepad.
        if (unknown) await new Promise((resolve) => setTimeout(resolve, 500));
        for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      },
      { index, stick, down },
    );
  }

  async press(index: number, button: number): Promise<void> {
    await this.hold(index, [0, 0], button);
    await this.hold(index, [0, 0]);
  }

  unplug(index: number): Promise<unknown> {
    return this.#page.evaluate((index) => pads.splice(index, 1, null) && undefined, index);
  }

  rumbles(): Promise<number[]> {
    return this.#page.evaluate(() => pads.flatMap((pad) => pad?.rumbles ?? []));
  }
}

/**
 * Seats people at a room's screen, by sockets in a page that does nothing else. They send no input, so their
 * stand-ins play, and closing the page leaves their seats kept.
 */
export async function seatGuests(page: Page, code: string, names: readonly string[]): Promise<void> {
  const blank = { build: '', token: '', device: '', password: '', watch: false };
  const hellos = names.map((name) => [
    ...encodeClient({
      type: 'Hello',
      ...blank,
      version: VERSION,
      features: [...FEATURES],
      name,
      code,
      atScreen: true,
    }),
  ]);
  await page.route('**/favicon.ico', (route) => route.fulfill());
  await page.goto('api/rooms');
  await page.evaluate(async (hellos) => {
    for (const hello of hellos) {
      const socket = new WebSocket(new URL('../ws', location.href).href.replace(/^http/, 'ws'));
      socket.onopen = () => socket.send(new Uint8Array(hello));
      await new Promise((resolve, reject) => {
        socket.onmessage = resolve;
        socket.onclose = reject;
      });
    }
  }, hellos);
}
