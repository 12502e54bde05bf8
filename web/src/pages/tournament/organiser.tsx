// The organiser's controls.

import { useSignal } from '@preact/signals';
import { MAX_CHAT_LENGTH, MAX_TEXT_BYTES } from '../../../../shared/protocol/protocol.ts';
import { formatNumber, t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import type { Heat, Tournament } from '../api.gen.ts';
import { Dialog } from '../parts/dialog.tsx';
import { Icon } from '../parts/icon.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { TextBox } from '../parts/text-box.tsx';
import { Name, Who } from '../parts/who.tsx';
import { InviteCard } from '../room/invite.tsx';
import { inviteLink } from '../served.ts';
import { AskButton } from './ask.tsx';
import type { LiveTournament } from './live.ts';
import { SettingsForm } from './settings-form.tsx';
import { currentHeats } from './standing.ts';
import { entrantOf, heatsByStage } from './words.ts';

const FEWEST_ENTRANTS = 4;

export interface Powers {
  live: LiveTournament;
  tournament: Tournament;
  secret: string;
}

export function OrganiserPanel(powers: Powers) {
  const { live, tournament, secret } = powers;
  const { phase, paused, entrants, settings } = tournament;
  const { busy, problem, run } = useRequest();
  const dialog = useSignal<'settings' | 'link' | 'people' | null>(null);
  const open = (which: typeof dialog.value) => () => {
    dialog.value = which;
  };
  const stages = heatsByStage(entrants.length, settings.heatSize, settings.advance);
  const enough = entrants.length >= FEWEST_ENTRANTS;
  return (
    <section class="panel stack" aria-labelledby="organiser">
      <h2 id="organiser">{t('You are the organiser')}</h2>
      {phase === 'checkIn' && (
        <p class="quiet">
          {enough
            ? // translators: {heats} is the number of heats in each stage, such as "8 · 2 · 1".
              t('Heats in each stage, if everybody comes: {heats}', {
                heats: stages.map((n) => formatNumber(n)).join(' · '),
              })
            : t('It can start once {count} people have checked in.', { count: FEWEST_ENTRANTS })}
        </p>
      )}
      <div class="row wrap">
        {phase === 'checkIn' ? (
          <>
            {enough && (
              <AskButton
                class="primary"
                label={t('Start the tournament')}
                question={t('Start now?')}
                consequence={t('The first heats begin at once, and nobody else can check in.')}
                onYes={() => live.ask(secret, 'POST', '/start')}
              />
            )}
            <button type="button" class="button" onClick={open('settings')}>
              <Icon name="sliders" />
              {t('Settings')}
            </button>
          </>
        ) : (
          <button
            type="button"
            class={paused ? 'button primary' : 'button'}
            onClick={(event) =>
              event.detail <= 1 && run(() => live.ask(secret, 'PUT', '/pause', { paused: !paused }))
            }
          >
            {busy.value ? <span class="spinner" /> : <Icon name={paused ? 'play' : 'pause'} />}
            {paused ? t('Resume') : t('Pause')}
          </button>
        )}
        <button type="button" class="button" onClick={open('people')}>
          <Icon name="people" />
          {t('People')}
        </button>
        <button type="button" class="button" onClick={open('link')}>
          <Icon name="lock" />
          {t('Organiser’s link')}
        </button>
        <AskButton
          class="danger"
          // translators: A verb, on a button: end a tournament with no champion.
          label={t('Call off')}
          question={t('Call the tournament off?')}
          consequence={t('It ends for everybody, with no champion. This cannot be undone.')}
          onYes={() => live.ask(secret, 'DELETE', '')}
        />
      </div>
      <Problem text={problem.value} />
      <AnnounceBox {...powers} />
      {dialog.value === 'settings' && (
        <Dialog title={t('Settings')} onClose={open(null)}>
          <SettingsForm
            initial={settings}
            mapName={tournament.mapName}
            action={t('Save')}
            onSubmit={(next) => live.ask(secret, 'PUT', '/settings', next).then(open(null))}
          />
        </Dialog>
      )}
      {dialog.value === 'link' && (
        <Dialog title={t('Organiser’s link')} onClose={open(null)}>
          <InviteCard link={inviteLink(`t/${live.code}#${secret}`)}>
            <p class="quiet">{t('Keep this link secret. Whoever opens it can run the tournament.')}</p>
          </InviteCard>
        </Dialog>
      )}
      {dialog.value === 'people' && (
        <Dialog title={t('People')} onClose={open(null)}>
          <Removals {...powers} />
        </Dialog>
      )}
    </section>
  );
}

function AnnounceBox({ live, tournament, secret }: Powers) {
  const draft = useSignal('');
  const { problem, run } = useRequest();
  const send = async () => {
    const text = draft.value;
    if (!text.trim()) return;
    await live.ask(secret, 'POST', '/announcements', { number: tournament.announcement.number + 1, text });
    if (draft.value === text) draft.value = '';
  };
  return (
    <>
      <div class="row">
        <TextBox
          aria-label={t('Announce to all')}
          placeholder={t('Announce to all')}
          enterKeyHint="send"
          text={draft}
          characters={MAX_CHAT_LENGTH}
          bytes={MAX_TEXT_BYTES}
          onEnter={() => run(send)}
        />
        <button type="button" class="button square" aria-label={t('Send')} onClick={() => run(send)}>
          <Icon name="send" />
        </button>
      </div>
      <Problem text={problem.value} />
    </>
  );
}

/** Those who could still win, by name. */
function Removals({ live, tournament, secret }: Powers) {
  const drawn = currentHeats(tournament).flatMap(({ lines }) => lines.map(({ entrant }) => entrant));
  const people = tournament.entrants
    .filter(({ number, removed }) => !removed && (tournament.phase === 'checkIn' || drawn.includes(number)))
    .sort((a, b) => a.name.localeCompare(b.name));
  if (people.length === 0) return <p class="quiet">{t('Nobody has checked in yet.')}</p>;
  return (
    <ul class="removals stack">
      {people.map(({ number, name }) => (
        <li key={number} class="row">
          <span class="grow">
            <Who who={entrantOf(tournament, number)} />
          </span>
          <AskButton
            class="small"
            // translators: A verb, on a button: take somebody out of a tournament.
            label={t('Remove')}
            question={t('Remove this player?')}
            consequence={
              <Trans
                id="{name} is out of the tournament, and cannot check in again."
                values={{ name: <Name>{name}</Name> }}
              />
            }
            onYes={() => live.ask(secret, 'DELETE', `/entrants/${number}`)}
          />
        </li>
      ))}
    </ul>
  );
}

/** `stage` and `index` are from 0. */
export function RerunButton({
  live,
  secret,
  heat,
  stage,
  index,
}: Powers & { heat: Heat; stage: number; index: number }) {
  return (
    <AskButton
      class="small"
      // translators: On a button: play a tournament's heat once more.
      label={t('Run again')}
      question={t('Run this heat again?')}
      consequence={t('Its round no longer counts, and the same people play another.')}
      onYes={() =>
        live.ask(secret, 'POST', '/reruns', { stage: stage + 1, heat: index + 1, attempt: heat.attempt })
      }
    />
  );
}
