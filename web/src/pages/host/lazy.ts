// The host's lists are fetched when one is first opened.

import { lazyPart } from '../parts/lazy.tsx';

export const NameRequests = lazyPart(async () => (await import('./lists.tsx')).NameRequests);
export const TurnedAwayList = lazyPart(async () => (await import('./lists.tsx')).TurnedAwayList);
