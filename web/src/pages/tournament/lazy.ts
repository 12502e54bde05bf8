import { msg } from '../../i18n/index.ts';
import { lazily } from '../profile/lazy.tsx';

export const TournamentPage = lazily(
  msg('Tournament'),
  async () => (await import('./page.tsx')).TournamentPage,
);
