// The profile and the leaderboard are fetched when they are first opened, so that playing never waits for them.

import { signal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { useEffect } from 'preact/hooks';
import { Page } from '../parts/page.tsx';
import { LoadingOrFailed } from './states.tsx';

function lazily(title: string, load: () => Promise<FunctionComponent>): FunctionComponent {
  const content = signal<FunctionComponent | null>(null);
  const why = signal('');
  const fetchOnce = async () => {
    try {
      content.value ??= await load();
    } catch {
      why.value = 'This page could not be loaded. Check your connection.';
    }
  };
  return () => {
    useEffect(() => void fetchOnce(), []);
    const Content = content.value;
    // A browser remembers a failed import, and after an update the file is gone: only a reload helps.
    const reload = () => location.reload();
    return (
      <Page title={title}>
        {Content ? (
          <Content />
        ) : (
          <LoadingOrFailed
            state={why.value ? { is: 'failed', why: why.value } : { is: 'loading' }}
            retry={reload}
          />
        )}
      </Page>
    );
  };
}

export const ProfilePage = lazily('Your profile', async () => (await import('./profile.tsx')).OwnProfile);
export const LeaderboardPage = lazily(
  'Leaderboard',
  async () => (await import('./leaderboard.tsx')).Leaderboard,
);
