// A cup's parts are one chunk, which is fetched when a room first has a cup. The first three need no room
// around them, so a shared screen can show them too.

import type { ComponentChildren } from 'preact';
import type { Cup, OfferedGame } from '../../../../shared/protocol/protocol.ts';
import { lazyPart } from '../parts/lazy.tsx';

export const loadCup = () => import('./parts.ts');

export const CupTable = lazyPart<{ cup: Cup; you?: number }>(async () => (await loadCup()).CupTable);
export const CupChampion = lazyPart<{ cup: Cup; you?: number }>(async () => (await loadCup()).CupChampion);
export const CupRounds = lazyPart<{ cup: Cup; games: readonly OfferedGame[] }>(
  async () => (await loadCup()).CupRounds,
);

export const CupPlaylist = lazyPart(async () => (await loadCup()).CupPlaylist);
export const CupControls = lazyPart<{ cup: Cup }>(async () => (await loadCup()).CupControls);
export const CupBreak = lazyPart<{ cup: Cup }>(async () => (await loadCup()).CupBreak);
export const CupStandings = lazyPart<{ cup: Cup; children: ComponentChildren }>(
  async () => (await loadCup()).CupStandings,
);
