// The page that a map's link leads to.

import { useSignal } from '@preact/signals';
import { useId } from 'preact/hooks';
import { MAX_CHAT_LENGTH, MAX_TEXT_BYTES } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import type { MapInfo } from '../api.gen.ts';
import { api } from '../api.ts';
import { Dialog } from '../parts/dialog.tsx';
import { useFetched } from '../parts/fetched.ts';
import { Switch } from '../parts/fields.tsx';
import { Icon } from '../parts/icon.tsx';
import { Link } from '../parts/link.tsx';
import { LoadingOrFailed } from '../parts/loading.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { TextBox } from '../parts/text-box.tsx';
import { hostGame, visit } from '../room/entry.ts';
import { navigate, path, urlOf } from '../router.ts';
import { publicLink } from '../served.ts';
import { Author, MapPicture, playedText, Title } from './card.tsx';
import { MAP_DESCRIPTIONS } from './descriptions.gen.ts';
import { shownSource } from './gallery.tsx';
import { OWN } from './list.tsx';
import { ShareLine } from './share-line.tsx';
import { suitsText } from './words.ts';

export function OneMap() {
  const { state, retry } = useFetched<MapInfo>(path.peek().replace(/^m/, 'maps'));
  return (
    <>
      {state.value.is === 'here' ? (
        <MapDetails map={state.value.reply} />
      ) : (
        <LoadingOrFailed state={state.value} retry={retry} />
      )}
      <Link to="maps" class="button maps-more">
        {t('All maps')}
      </Link>
    </>
  );
}

function MapDetails({ map }: { map: MapInfo }) {
  const { busy: opening, problem, run } = useRequest();
  const busy = opening.value || visit.value !== null;
  const about = MAP_DESCRIPTIONS[map.id];
  return (
    <section class="panel map-sheet">
      <MapPicture map={map} label={t('The map from above')} />
      <div class="stack">
        <div>
          <h2 class="clipped">
            <Title map={map} />
          </h2>
          <p class="quiet clipped">{about ? t(about) : <Author map={map} />}</p>
          <p class="quiet">
            {suitsText(map)}
            {map.players > 0 && ` · ${playedText(map)}`}
          </p>
        </div>
        {map.held ? (
          <p role="status">{t('Only you can see this map until the server’s operator has approved it.')}</p>
        ) : (
          <button
            type="button"
            class="button primary big"
            aria-busy={busy}
            onClick={() => busy || run(() => hostGame({ map: map.id }))}
          >
            {busy ? <span class="spinner" /> : <Icon name="crown" />}
            {t('Host a game')}
          </button>
        )}
        <Problem text={problem.value} />
        <div class="row wrap map-actions">
          <Link to={`editor?from=${map.id}`} class="button">
            <Icon name="shuffle" />
            {/* translators: A verb, on a button: open a copy of the map in the editor. */}
            {t('Remix')}
          </Link>
          <a class="button" href={urlOf(`api/maps/${map.id}.txt`)} download>
            <Icon name="download" />
            {t('Save as text')}
          </a>
        </div>
        <ShareLine label={t('Copy link')} text={publicLink(`m/${map.id}`)} />
        {map.own ? <Owning map={map} /> : map.kind === 'saved' && <Reporting map={map} />}
      </div>
    </section>
  );
}

function Owning({ map }: { map: MapInfo }) {
  const published = useSignal(map.published);
  const asking = useSignal(false);
  const [publishing, deleting] = [useRequest(), useRequest()];
  const publish = (wish: boolean) =>
    publishing.run(async () => {
      published.value = (await api<MapInfo>(`maps/${map.id}`, 'PATCH', { published: wish })).published;
    });
  const remove = async () => {
    // It may have gone already, from another tab.
    await api(`maps/${map.id}`, 'DELETE').catch((error: Error) => {
      if (error.cause !== 404) throw error;
    });
    shownSource.value = OWN;
    navigate('maps', 'replace');
  };
  const ask = (open: boolean) => () => {
    asking.value = open;
  };
  return (
    <>
      <Switch label={t('Show it in the gallery')} value={published.value} onChange={publish} />
      <Problem text={publishing.problem.value} />
      <button type="button" class="button small danger map-aside" onClick={ask(true)}>
        {t('Delete map')}
      </button>
      {asking.value && (
        <Dialog title={t('Delete this map?')} onClose={ask(false)}>
          <div class="stack">
            <p>{t('Its link will stop working. Games that are on it, and their replays, are not harmed.')}</p>
            <Problem text={deleting.problem.value} />
            <button type="button" class="button danger" onClick={() => deleting.run(remove)}>
              {t('Delete for good')}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

function Reporting({ map }: { map: MapInfo }) {
  const stage = useSignal<'closed' | 'open' | 'sent'>('closed');
  const reason = useSignal('');
  const { problem, run } = useRequest();
  const id = useId();
  const go = (next: typeof stage.value) => () => {
    stage.value = next;
  };
  const send = () =>
    run(() => api(`maps/${map.id}/report`, 'POST', { reason: reason.value }).then(go('sent')));
  if (stage.value === 'sent') {
    return (
      <p class="quiet" role="status">
        {t('The server’s operator has your report.')}
      </p>
    );
  }
  return (
    <>
      <button type="button" class="button small bare map-aside" onClick={go('open')}>
        <Icon name="flag" />
        {t('Report this map')}
      </button>
      {stage.value === 'open' && (
        <Dialog title={t('Report this map')} onClose={go('closed')}>
          <div class="stack">
            <label for={id}>{t('What is wrong with it?')}</label>
            <TextBox
              id={id}
              text={reason}
              characters={MAX_CHAT_LENGTH}
              bytes={MAX_TEXT_BYTES}
              onEnter={send}
            />
            <Problem text={problem.value} />
            <button type="button" class="button primary" onClick={send}>
              {t('Send report')}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
