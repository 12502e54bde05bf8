// What the operator is told after a change to the bans.

import type { AddedBan, LiftedBan } from '../../pages/api.gen.ts';
import { count } from '../format.ts';

function withMissed(news: string, missedNodes = 0): string {
  if (!missedNodes) return news;
  return `${news} It has not reached ${count(missedNodes, 'node')} yet, which may take 30 seconds.`;
}

export function addedNews({ expelled, unknownProfile, missedNodes }: AddedBan): string {
  const news = unknownProfile
    ? 'The ban is stored, but no profile with that id is. It is new, deleted or mistyped.'
    : `The ban is in force, and removed ${count(expelled, 'player')}.`;
  return withMissed(news, missedNodes);
}

export function liftedNews({ others, missedNodes }: LiftedBan): string {
  const news = others.length
    ? `One ban is removed. Still in force on the same profile, address or name: ${count(others.length, 'ban')}.`
    : 'The ban is lifted.';
  return withMissed(news, missedNodes);
}
