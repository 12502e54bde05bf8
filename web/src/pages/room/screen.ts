// The wake lock and full screen. Either may be missing: the wake lock on plain http, full screen on an iPhone.

/** Stops the screen from dimming, until the returned function is called. */
export function keepAwake(): () => void {
  const done = new AbortController();
  // The browser lets the lock go whenever the tab is hidden.
  const request = async () => {
    if (document.hidden || !('wakeLock' in navigator)) return;
    const lock = await navigator.wakeLock.request('screen').catch(() => null);
    if (done.signal.aborted) lock?.release();
    else done.signal.addEventListener('abort', () => lock?.release());
  };
  request();
  document.addEventListener('visibilitychange', request, { signal: done.signal });
  return () => done.abort();
}

export function toggleFullScreen(): void {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen({ navigationUI: 'hide' });
  change.catch(() => {});
}
