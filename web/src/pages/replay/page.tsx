// Fetches a replay, and the code that shows one, which nobody needs in order to play.

import { useSignal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { useEffect } from 'preact/hooks';
import { download } from '../api.ts';
import { Link } from '../parts/link.tsx';
import { Notice } from '../parts/notice.tsx';
import { Screening, screening } from './screening.ts';

export function ReplayPage({ id }: { id: string }) {
  const view = useSignal<FunctionComponent<{ id: string; screening: Screening }> | null>(null);
  const why = useSignal('');

  useEffect(() => {
    const left = new AbortController();
    Promise.all([
      download(`replays/${id}`, left.signal),
      import('../../play/film.ts'),
      import('./theatre.tsx'),
    ])
      .then(([data, { Projector, readFilm }, { Theatre }]) => {
        if (left.signal.aborted) return;
        view.value = Theatre;
        screening.value = new Screening(new Projector(readFilm(data)));
      })
      .catch((error: Error) => {
        why.value = error.message;
      });
    return () => {
      left.abort();
      screening.value = null;
    };
  }, [id]);

  const View = view.value;
  if (View && screening.value) return <View id={id} screening={screening.value} />;
  if (!why.value) return <Notice title="Fetching the replay…" mood="calm" />;
  return (
    <Notice title="No replay to show" text={why.value}>
      <Link to="" class="button primary">
        Back to the garden
      </Link>
    </Notice>
  );
}
