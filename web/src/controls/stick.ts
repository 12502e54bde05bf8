// An on-screen thumb stick. It appears where the thumb lands, and follows a thumb that moves beyond its reach.

import { direction } from './input-state.ts';

/** In CSS pixels: how far a thumb may slip and still be at the centre. */
const SLACK = 11;

export interface StickPlace {
  /** Its position while untouched, as CSS lengths. */
  left: string;
  top: string;
  /** How far the knob goes, in CSS pixels. */
  travel: number;
}

function circle(size: number, style: Partial<CSSStyleDeclaration>): HTMLElement {
  const element = document.createElement('div');
  const [side, offset] = [`${size}px`, `${-size / 2}px`];
  Object.assign(
    element.style,
    {
      position: 'absolute',
      width: side,
      height: side,
      margin: offset,
      borderRadius: '50%',
      boxSizing: 'border-box',
    },
    style,
  );
  return element;
}

export class Stick {
  readonly element: HTMLElement;
  /** The finger that holds it. */
  pointer: number | null = null;
  /** Whether it has left the centre since the finger landed. */
  pushed = false;
  angle: number | null = null;
  readonly #knob: HTMLElement;
  readonly #rest: { left: string; top: string };
  readonly #travel: number;
  #x = 0;
  #y = 0;

  constructor(name: string, colour: string, { travel, ...rest }: StickPlace) {
    this.#rest = rest;
    this.#travel = travel;
    this.element = circle(2 * travel + 16, {
      border: `2px solid ${colour}`,
      background: '#0b102066',
      pointerEvents: 'none',
      transition: 'opacity 0.15s',
    });
    this.#knob = circle(travel + 2, { left: '50%', top: '50%', background: colour });
    this.element.dataset.stick = name;
    this.element.append(this.#knob);
    this.release();
  }

  grab(pointer: number, x: number, y: number): void {
    this.pointer = pointer;
    this.#x = x;
    this.#y = y;
    this.element.style.opacity = '0.75';
    this.move(x, y);
  }

  move(x: number, y: number): void {
    const share = Math.min(1, this.#travel / Math.hypot(x - this.#x, y - this.#y));
    const [dx, dy] = [(x - this.#x) * share, (y - this.#y) * share];
    this.#x = x - dx;
    this.#y = y - dy;
    this.angle = direction(dx, dy, SLACK);
    this.pushed ||= this.angle !== null;
    Object.assign(this.element.style, { left: `${this.#x}px`, top: `${this.#y}px` });
    this.#knob.style.transform = `translate(${dx}px, ${dy}px)`;
  }

  release(): void {
    this.pointer = this.angle = null;
    this.pushed = false;
    Object.assign(this.element.style, this.#rest, { opacity: '0.28' });
    this.#knob.style.transform = '';
  }
}
