// The part of the sheets that a room's screens show. It is in the first download, and the rest is fetched on demand.

import { msg, t } from '../../i18n/index.ts';
import type { Sheet } from '../api.gen.ts';
import { NewTabLink } from '../parts/link.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { ShownError } from '../problem.ts';
import './share.css';

type SheetName = Pick<Sheet, 'kind' | 'id'>;

/** A link to the lasting results, and a button that saves them as a picture. Both fit in a line of text. */
export function ShareResults({ kind, id }: { kind: 'round' | 'cup'; id: string }) {
  return (
    <>
      <NewTabLink to={`${kind}/${id}`}>{t('Results page')}</NewTabLink>
      {' · '}
      <SavePicture of={{ kind, id }} class="save-picture" />
    </>
  );
}

/** Given only a sheet's name, it fetches the rest. */
export function SavePicture(props: { of: Sheet | SheetName; class: string }) {
  const { busy, problem, run } = useRequest();
  const save = async () => {
    const { savePicture } = await import('./picture.ts').catch(() => {
      throw new ShownError(msg('The picture could not be made. Check your connection, and reload.'));
    });
    await savePicture(props.of);
  };
  return (
    <>
      <button
        type="button"
        class={props.class}
        aria-disabled={busy.value}
        onClick={(event) => event.detail <= 1 && run(save)}
      >
        {busy.value && <span class="spinner" />}
        {t('Save picture')}
      </button>
      <Problem text={problem.value} />
    </>
  );
}
