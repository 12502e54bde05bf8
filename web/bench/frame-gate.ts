// Lets two pages take turns at drawing, so that a change in the machine's speed reaches both.

declare global {
  var frameGate: { frames: number; set(open: boolean): void };
}

/** Runs in the page. It counts animation frames, and holds them back while it is the other page's turn. */
export function addFrameGate(): void {
  const request = requestAnimationFrame;
  let held: FrameRequestCallback[] | null = null;
  globalThis.frameGate = {
    frames: 0,
    set(open) {
      for (const callback of open ? (held ?? []) : []) request(callback);
      held = open ? null : (held ?? []);
    },
  };
  window.requestAnimationFrame = (callback) => held?.push(callback) ?? request(callback);
  requestAnimationFrame(function count() {
    frameGate.frames++;
    requestAnimationFrame(count);
  });
}
