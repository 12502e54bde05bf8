// Fetches a replay, and the code that shows one, which nobody needs in order to play.

import { useSignal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { useEffect } from 'preact/hooks';
import { Link } from '../parts/link.tsx';
import { Notice } from '../parts/notice.tsx';
import { urlOf } from '../router.ts';
import { Screening, screening } from './screening.ts';

async function fetchFilm(id: string, signal: AbortSignal): Promise<ArrayBuffer> {
  const response = await fetch(urlOf(`api/replays/${id}`), { signal }).catch(() => {
    throw new Error('The server does not answer. Check your connection, and try again.');
  });
  if (response.ok) return response.arrayBuffer();
  const reply = await response.json().catch(() => undefined);
  throw new Error(reply?.error ?? `The server answered with status ${response.status}. Try again.`);
}

export function ReplayPage({ id }: { id: string }) {
  const view = useSignal<FunctionComponent<{ id: string; screening: Screening }> | null>(null);
  const why = useSignal('');

  useEffect(() => {
    const left = new AbortController();
    Promise.all([fetchFilm(id, left.signal), import('../../play/film.ts'), import('./theatre.tsx')])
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
