/**
 * Runs in the page, and hands out animation frames no faster than a rate. Without a GPU, drawing
 * takes most of a test's processor time, and the game plays the same at any frame rate.
 */
export function capFrameRate(perSecond: number): void {
  const request = requestAnimationFrame;
  const waiting = new Map<number, FrameRequestCallback>();
  let lastId = 0;
  let lastFrame = 0;
  let asked = false;

  const frame = (now: number) => {
    asked = false;
    lastFrame = performance.now();
    for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(now);
  };
  window.cancelAnimationFrame = (id) => void waiting.delete(id);
  window.requestAnimationFrame = (callback) => {
    if (!asked) setTimeout(() => request(frame), lastFrame + 1000 / perSecond - performance.now());
    asked = true;
    waiting.set(++lastId, callback);
    return lastId;
  };
}
