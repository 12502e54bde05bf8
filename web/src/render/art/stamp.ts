// All of the art is drawn by code, once, at the size at which it is shown. A Stamp says how to draw one texture.

export type Brush = CanvasRenderingContext2D;
export type Paint = (brush: Brush) => void;

export interface Stamp {
  /** In the units of the layer that it is put on: cells, or pixels of the overlay. */
  width: number;
  height: number;
  /** Draws around the origin. */
  paint: Paint;
  /** A fixed width in pixels, for what is soft enough to be stretched. */
  pixels?: number;
  /** True when it has no edge at all, which lets the canvas renderer draw it without filtering. */
  soft?: boolean;
  /** True when it covers all of its box, which makes it cheaper to draw. */
  opaque?: boolean;
}

export const TURN = 2 * Math.PI;

/** A stamp `side` high, of a painter that draws in a box from -1 to 1. `wide` trims the box's empty flanks. */
export function boxed(side: number, paint: Paint, wide = 1): Stamp {
  return {
    width: side * wide,
    height: side,
    paint(brush) {
      brush.scale(side / 2, side / 2);
      paint(brush);
    },
  };
}

/** Memoizes. Beyond `most` results the oldest is forgotten; with no limit the arguments must come from a small set. */
export function variants<Key extends (string | number | boolean)[], Made>(
  make: (...key: Key) => Made,
  most = Infinity,
) {
  const made = new Map<string, Made>();
  return (...key: Key): Made => {
    const name = key.join();
    let variant = made.get(name);
    if (variant === undefined) {
      variant = make(...key);
      made.set(name, variant);
      if (made.size > most) made.delete(made.keys().next().value ?? name);
    }
    return variant;
  };
}

export function newBrush(width: number, height: number, settings?: CanvasRenderingContext2DSettings): Brush {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const brush = canvas.getContext('2d', settings);
  if (!brush) throw new Error(`the browser has no memory for a canvas of ${width} by ${height}`);
  return brush;
}

/** Draws a stamp at `density` pixels a unit. The sides are even, so that the origin lies between pixels. */
export function bake(stamp: Stamp, density: number): HTMLCanvasElement {
  const even = (length: number) => 2 * Math.max(1, Math.ceil((length * density) / 2));
  const brush = newBrush(even(stamp.width), even(stamp.height), { alpha: !stamp.opaque });
  brush.setTransform(density, 0, 0, density, brush.canvas.width / 2, brush.canvas.height / 2);
  brush.lineCap = brush.lineJoin = 'round';
  stamp.paint(brush);
  return brush.canvas;
}
