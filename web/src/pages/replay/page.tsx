// The replay page. It fetches the replay, and lazily the playback code, which live play does not need.

import { useSignal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { useEffect } from 'preact/hooks';
import { msg, t } from '../../i18n/index.ts';
import { download } from '../api.ts';
import { Link } from '../parts/link.tsx';
import { Notice } from '../parts/notice.tsx';
import { problemText, ShownError } from '../problem.ts';
import { ReplayViewing, replayViewing } from './viewing.ts';

const NOT_FOUND = 404;
const CODE_MISSING = 'code';

export function ReplayPage({ id }: { id: string }) {
  const view = useSignal<FunctionComponent<{ id: string; viewing: ReplayViewing }> | null>(null);
  const failure = useSignal<Error | null>(null);
  const attempt = useSignal(0);

  useEffect(() => {
    const left = new AbortController();
    const code = Promise.all([import('../../play/playback.ts'), import('./screen.tsx')]).catch(() => {
      throw new ShownError(msg('Part of the game did not load. Check your connection, and try again.'), {
        cause: CODE_MISSING,
      });
    });
    Promise.all([download(`replays/${id}`, left.signal), code])
      .then(([data, [{ EMPTY, Playback, readReplay }, { ReplayScreen }]]) => {
        if (left.signal.aborted) return;
        view.value = ReplayScreen;
        try {
          replayViewing.value = new ReplayViewing(new Playback(readReplay(data)));
        } catch (error) {
          throw (error as Error).cause === EMPTY ? new ShownError(EMPTY) : error;
        }
      })
      .catch((error: Error) => {
        if (!left.signal.aborted) failure.value = error;
      });
    return () => {
      left.abort();
      replayViewing.value = null;
    };
  }, [id, attempt.value]);

  const View = view.value;
  if (View && replayViewing.value) return <View id={id} viewing={replayViewing.value} />;
  const why = failure.value;
  const retry = () => {
    // A browser remembers a failed import for as long as the page is open.
    if (why?.cause === CODE_MISSING) location.reload();
    failure.value = null;
    attempt.value++;
  };
  const gone = why?.cause === NOT_FOUND;
  const title = gone ? t('No replay to show') : t('The replay did not load');
  return (
    <Notice
      title={why ? title : t('Fetching the replay…')}
      text={why && problemText(why)}
      mood={why ? 'hurt' : 'calm'}
    >
      {why && !gone && (
        <button type="button" class="button primary" onClick={retry}>
          {t('Try again')}
        </button>
      )}
      <Link to="" class={gone ? 'button primary' : 'button'}>
        {t('Back to the garden')}
      </Link>
    </Notice>
  );
}
