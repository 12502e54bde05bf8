import { formatNumber, t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import { teamName } from '../../render/palette.ts';
import type { Sheet } from '../api.gen.ts';
import { rankTeams } from '../hud/ranking.ts';
import { useFetched } from '../parts/fetched.ts';
import { Link } from '../parts/link.tsx';
import { LoadingOrFailed } from '../parts/loading.tsx';
import { Who } from '../parts/who.tsx';
import { path } from '../router.ts';
import { SheetActions } from './actions.tsx';
import { SheetTable } from './table.tsx';
import { apiPathOf, factsOf, headlineOf } from './words.ts';

/** The content of round/ID and cup/ID. */
export function StoredResults() {
  const [kind, id = ''] = path.value.split('/');
  const { state, retry } = useFetched<Sheet>(apiPathOf({ kind: kind === 'cup' ? 'cup' : 'round', id }));
  if (state.value.is !== 'here') return <LoadingOrFailed state={state.value} retry={retry} />;
  const sheet = state.value.reply;
  return (
    <>
      <Heading sheet={sheet} />
      <SheetActions sheet={sheet} />
      <SheetTable sheet={sheet} />
      {sheet.rounds && (
        <nav class="panel row wrap" aria-label={t('Rounds')}>
          {sheet.rounds.map(({ id, label }) => (
            <Link key={id} to={`round/${id}`} class="button small">
              {serverText(label)}
            </Link>
          ))}
        </nav>
      )}
    </>
  );
}

function Heading({ sheet }: { sheet: Sheet }) {
  return (
    <section class="panel stack stored-head">
      <h2>{headlineOf(sheet)}</h2>
      {sheet.reason && <p>{serverText(sheet.reason)}</p>}
      {sheet.teams && (
        <p class="row wrap">
          {rankTeams(sheet.teams).map(({ team, score }) => (
            <span key={team} class="row">
              <Who who={{ name: teamName(team), slot: 0, team }} />
              <b>{formatNumber(score)}</b>
            </span>
          ))}
        </p>
      )}
      <p class="quiet">
        {factsOf(sheet).map((fact, index) => (
          <>
            {index > 0 && ' · '}
            <bdi>{fact}</bdi>
          </>
        ))}
      </p>
    </section>
  );
}
