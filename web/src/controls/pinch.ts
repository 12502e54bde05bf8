/**
 * Stops a trackpad's pinch from zooming the page, until the returned function is called. The zoom keys
 * still work, and so does a pinch in a dialog, or on a page that is zoomed in and must be zoomed out again.
 */
export function blockPinchZoom(): () => void {
  const done = new AbortController();
  const options = { signal: done.signal, passive: false };
  const block = (event: Event) => {
    const zoomedIn = (visualViewport?.scale ?? 1) > 1.01;
    if (!zoomedIn && !document.querySelector('dialog[open]')) event.preventDefault();
  };
  // Chromium and Firefox report a pinch as the wheel with Ctrl held. Safari has an event of its own.
  addEventListener('wheel', (event) => event.ctrlKey && block(event), options);
  addEventListener('gesturestart', block, options);
  return () => done.abort();
}
