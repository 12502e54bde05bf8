// The bracket. It needs only a tournament's JSON, so any screen can show it.

import type { ComponentChildren } from 'preact';
import { formatNumber, msg, t } from '../../i18n/index.ts';
import type { Heat, Tournament } from '../api.gen.ts';
import { Icon } from '../parts/icon.tsx';
import { NewTabLink } from '../parts/link.tsx';
import { Who } from '../parts/who.tsx';
import { entrantOf, stageName } from './words.ts';
import './bracket.css';

const STATES = {
  // translators: Of a tournament's heat that has no room yet.
  drawn: msg('Not started'),
  // translators: Of a tournament's heat that is waiting for its players.
  gathering: msg('Gathering'),
  // translators: Of a tournament's heat that is being played.
  playing: msg('In play'),
  // translators: Of a tournament's heat.
  done: msg('Finished'),
};

/** A stage with more lines than this is folded away once it is over. */
const SHOWN_LINES = 32;

interface BracketProps {
  tournament: Tournament;
  /** The reader's own number, whose lines are marked. */
  you?: number | undefined;
  /** More buttons for a heat. `stage` and `index` are from 0. */
  actions?: (heat: Heat, stage: number, index: number) => ComponentChildren;
}

/** The latest stage comes first. */
export function Bracket(props: BracketProps) {
  const { stages } = props.tournament;
  return (
    <section class="bracket stack" aria-label={t('Bracket')}>
      {stages
        .map(({ heats }, stage) => {
          const people = heats.reduce((sum, { lines }) => sum + lines.length, 0);
          return (
            <details key={stage} open={stage === stages.length - 1 || people <= SHOWN_LINES}>
              <summary>
                <h2>{stageName(props.tournament, stage)}</h2>
                <span class="quiet">
                  {t('{count, plural, one {# player} other {# players}}', { count: people })}
                </span>
              </summary>
              <div class={heats.length === 1 ? 'heats final' : 'heats'}>
                {heats.map((heat, index) => (
                  <HeatCard key={index} {...props} heat={heat} stage={stage} index={index} />
                ))}
              </div>
            </details>
          );
        })
        .reverse()}
    </section>
  );
}

function HeatCard(props: BracketProps & { heat: Heat; stage: number; index: number }) {
  const { tournament, you, heat, stage, index } = props;
  const isFinal = tournament.stages[stage]?.heats.length === 1;
  const done = heat.state === 'done';
  // translators: A heat is one round of a tournament, between some of its players.
  const name = isFinal ? t('Final') : t('Heat {number}', { number: index + 1 });
  const own = heat.lines.some(({ entrant }) => entrant === you);
  return (
    <article class={`panel heat ${heat.state}${own ? ' own' : ''}`} aria-label={name}>
      <header class="row wrap">
        <h3 class="grow">{name}</h3>
        {/* translators: Of a tournament's heat with one player, who goes on without playing. */}
        <span class="tag">{heat.lines.length === 1 ? t('Bye') : t(STATES[heat.state])}</span>
      </header>
      <div class="heat-actions row wrap">
        {/* In tabs of their own, so that this one can still be taken to the next heat. */}
        {heat.replay && (
          <NewTabLink to={`replay/${heat.replay}`} class="button small">
            <Icon name="play" />
            {t('Watch replay')}
          </NewTabLink>
        )}
        {heat.round && (
          <NewTabLink to={`round/${heat.round}`} class="button small">
            {t('Results')}
          </NewTabLink>
        )}
        {props.actions?.(heat, stage, index)}
      </div>
      <ol>
        {heat.lines.map(({ entrant, place, score = 0, goesOn }) => {
          const who = entrantOf(tournament, entrant);
          const look = [goesOn && 'goes-on', done && !goesOn && 'gone', entrant === you && 'you'];
          return (
            <li key={entrant} class={look.filter(Boolean).join(' ')}>
              {done && <span class="heat-place">{place ? formatNumber(place) : '–'}</span>}
              <Who who={who} />
              {/* translators: Marks the reader's own line in a list. */}
              {entrant === you && <span class="tag">{t('you')}</span>}
              {goesOn && <Icon name={isFinal ? 'crown' : 'check'} />}
              {/* translators: Read out after the name of a player who has earned a place in a tournament's next stage. */}
              {goesOn && !isFinal && <span class="unseen">{t('goes on')}</span>}
              {who.removed ? (
                // translators: Beside the name of somebody who has left a tournament, or was removed.
                <small class="heat-score">{t('withdrawn')}</small>
              ) : done && !place ? (
                // translators: Beside the name of somebody who did not come to their heat.
                <small class="heat-score">{t('absent')}</small>
              ) : (
                heat.round && <b class="heat-score">{formatNumber(score)}</b>
              )}
            </li>
          );
        })}
      </ol>
    </article>
  );
}
