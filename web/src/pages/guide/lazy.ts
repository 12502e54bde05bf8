// The guide is fetched when it is first opened, so that playing never waits for it.

import { lazyPart } from '../parts/lazy.tsx';

export const Guide = lazyPart(async () => (await import('./guide.tsx')).Guide);
export const RoomGuide = lazyPart(async () => (await import('./room-guide.tsx')).RoomGuide);
