/** What the page has fetched, with headers, as it crossed the network. Run it in the page. */
export function bytesFetched(): number {
  const entries = ['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type));
  return entries.reduce((sum, entry) => sum + (entry as PerformanceResourceTiming).transferSize, 0);
}

/** The budget of the controller's page. */
export const MOST_CONTROLLER_BYTES = 80_000;
