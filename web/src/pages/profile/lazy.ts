import { msg } from '../../i18n/index.ts';
import { lazyPage } from '../parts/lazy.tsx';

export const ProfilePage = lazyPage(
  msg('Your profile'),
  async () => (await import('./profile.tsx')).OwnProfile,
);
export const LeaderboardPage = lazyPage(
  msg('Leaderboard'),
  async () => (await import('./leaderboard.tsx')).Leaderboard,
);
