// The wake lock and full screen. Either may be missing: the wake lock on plain http, full screen on an iPhone.

/** Stops the screen from dimming, until the returned function is called. */
export function keepAwake(): () => void {
  const done = new AbortController();
  let held = false;
  const request = async () => {
    if (held || document.hidden || !('wakeLock' in navigator)) return;
    held = true;
    const lock = await navigator.wakeLock.request('screen').catch(() => null);
    held = lock !== null;
    lock?.addEventListener('release', () => {
      held = false;
    });
    if (done.signal.aborted) lock?.release();
    else done.signal.addEventListener('abort', () => lock?.release());
  };
  request();
  // The browser lets the lock go whenever the tab is hidden, and Safari grants it only during a gesture.
  for (const type of ['visibilitychange', 'pointerup', 'keydown'])
    document.addEventListener(type, request, { signal: done.signal, capture: true });
  return () => done.abort();
}

export function toggleFullScreen(): void {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen({ navigationUI: 'hide' });
  change.catch(() => {});
}
