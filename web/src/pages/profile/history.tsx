import { formatClock, formatDate, formatNumber, isolate, t } from '../../i18n/index.ts';
import type { Game, Result } from '../api.gen.ts';
import { gameName } from '../game-text.ts';
import { Icon } from '../parts/icon.tsx';
import { Link } from '../parts/link.tsx';
import { useGames } from '../parts/use-games.ts';
import { PlayPrompt } from './play-prompt.tsx';

const MOMENT: Intl.DateTimeFormatOptions = {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
};

export function History({ results }: { results: Result[] }) {
  const games = useGames(results.some(({ game }) => game));
  return (
    <section class="panel stack">
      <h2>{t('Latest rounds')}</h2>
      {results.length === 0 ? (
        <PlayPrompt>{t('Finish a round and it will be here. You need no account.')}</PlayPrompt>
      ) : (
        <table class="table history">
          <thead>
            <tr>
              <th>
                {/* translators: Over a column of dates. */}
                {t('When')}
              </th>
              <th>
                {/* translators: Over a column of places in a ranking, such as 2nd. */}
                {t('Place')}
              </th>
              <th class="number">{t('Score')}</th>
              <th class="number wide-only">{t('Stolen')}</th>
              <th class="number">{t('XP')}</th>
            </tr>
          </thead>
          <tbody>
            {results.map((result) => (
              <Row key={result.round} result={result} game={games.find(({ id }) => id === result.game)} />
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

function Row({ result, game }: { result: Result; game: Game | undefined }) {
  const kind = [
    isolate(game || !result.game ? gameName(game) : result.game),
    !game?.together && (result.mode === 'teams' ? t('Teams') : t('Free for all')),
    // translators: Said of a round that counts for the leaderboard.
    result.ranked && t('ranked'),
    // translators: The player's rating after a round.
    result.rating && t('rating {rating}', { rating: Math.round(result.rating) }),
  ];
  return (
    <tr>
      <td>
        {formatDate(result.playedAt, MOMENT)}
        <small class="quiet">
          {kind.filter(Boolean).join(' · ')} · <Link to={`replay/${result.round}`}>{t('Watch replay')}</Link>
          {result.hasSheet && (
            <>
              {' · '}
              <Link to={`round/${result.round}`}>{t('Results')}</Link>
            </>
          )}
        </small>
      </td>
      <td class={result.won ? 'won' : undefined}>
        {result.finished && game?.together ? (
          // translators: Said of a round that everybody wins or loses together.
          `${result.won ? t('Won') : t('Lost')} `
        ) : result.finished ? (
          // translators: A place among so many players or teams, such as "2nd of 8".
          `${t('{place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} of {sides}', { place: result.place, sides: result.sides })} `
        ) : (
          <span class="quiet">
            {/* translators: Said of a round that the player did not play to its end. */}
            {t('Unfinished')}
          </span>
        )}
        {result.won && <Icon name="crown" />}
      </td>
      <th class="number">
        {result.finished ? (game?.timed ? formatClock : formatNumber)(result.score) : '–'}
      </th>
      <td class="number wide-only">{formatNumber(result.stolen)}</td>
      <td class="number gain">{formatNumber(result.xp, { signDisplay: 'always' })}</td>
    </tr>
  );
}
