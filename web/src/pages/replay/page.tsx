// The replay page. It fetches the replay, and lazily the playback code, which live play does not need.

import { useSignal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { useEffect } from 'preact/hooks';
import { download } from '../api.ts';
import { Link } from '../parts/link.tsx';
import { Notice } from '../parts/notice.tsx';
import { ReplayViewing, replayViewing } from './viewing.ts';

export function ReplayPage({ id }: { id: string }) {
  const view = useSignal<FunctionComponent<{ id: string; viewing: ReplayViewing }> | null>(null);
  const why = useSignal('');

  useEffect(() => {
    const left = new AbortController();
    Promise.all([
      download(`replays/${id}`, left.signal),
      import('../../play/playback.ts'),
      import('./screen.tsx'),
    ])
      .then(([data, { Playback, readReplay }, { ReplayScreen }]) => {
        if (left.signal.aborted) return;
        view.value = ReplayScreen;
        replayViewing.value = new ReplayViewing(new Playback(readReplay(data)));
      })
      .catch((error: Error) => {
        why.value = error.message;
      });
    return () => {
      left.abort();
      replayViewing.value = null;
    };
  }, [id]);

  const View = view.value;
  if (View && replayViewing.value) return <View id={id} viewing={replayViewing.value} />;
  if (!why.value) return <Notice title="Fetching the replay…" mood="calm" />;
  return (
    <Notice title="No replay to show" text={why.value}>
      <Link to="" class="button primary">
        Back to the garden
      </Link>
    </Notice>
  );
}
