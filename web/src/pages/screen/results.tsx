import { MAX_SEATS, Outcome, type Results } from '../../../../shared/protocol/protocol.ts';
import { formatNumber, t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import { gameOf } from '../../play/game.ts';
import { CupChampion } from '../cup/lazy.tsx';
import { columnText, gameName } from '../game-text.ts';
import { Who } from '../parts/who.tsx';
import { NextRoundVote } from '../results/ballot.tsx';
import { headlineOf, isRanked } from '../results/headline.ts';
import { JointOutcome, RoundPodium, Sparkles } from '../results/podium.tsx';
import { findPlayer } from '../results/same-player.ts';
import { reasonOf } from '../results/verdict.ts';
import { BackToLobby, CommandButton, Readiness } from '../room/actions.tsx';
import { useRoom } from '../room/context.ts';
import { inAudience, type LocalPlayers } from './local-players.ts';
import { Prompt, RoomCode, Tools } from './parts.tsx';
import { Scoreboard } from './scoreboard.tsx';
import './results.css';

/** More standings than this are set in two columns. */
const MOST_IN_A_COLUMN = 14;

export function ScreenResults({ results, locals }: { results: Results; locals: LocalPlayers }) {
  const { visit, session, roster } = useRoom();
  const [game, reason, ranked] = [gameOf(results), reasonOf(results), isRanked(results)];
  const [allWon, allLost] = [results.outcome === Outcome.AllWon, results.outcome === Outcome.AllLost];
  const rows = results.standings.map((standing) => {
    const member = findPlayer(roster.members, standing);
    return {
      who: standing,
      place: ranked ? standing.place : 0,
      score: columnText(game, standing.score),
      notes: standing.bot ? (
        <small class="quiet">{t('bot')}</small>
      ) : (
        member?.ready && <small class="tv-is-ready">{t('ready')}</small>
      ),
    };
  });
  const cup = session.cup.value;
  const cupRows = cup?.standings.slice(0, MAX_SEATS).map((line, index) => ({
    who: { ...line, id: index, team: 0 },
    place: line.place,
    score: formatNumber(line.points),
    notes: !!line.rounds.at(-1) && (
      <small class="quiet">{formatNumber(line.rounds.at(-1) ?? 0, { signDisplay: 'always' })}</small>
    ),
  }));
  const shown = cupRows?.length ? cupRows : rows;
  const columns = shown.length > MOST_IN_A_COLUMN ? 2 : 1;
  return (
    <main class={`screen veiled tv tv-results columns-${columns}`}>
      {(ranked || allWon) && <Sparkles />}
      <header class="row">
        <p class="quiet grow">{t('{game}, round {round}', { game: gameName(game), round: results.round })}</p>
        {!inAudience(visit) && <RoomCode />}
        <Tools />
      </header>
      {cup?.finished ? (
        <CupChampion cup={cup} />
      ) : (
        <section class={`ceremony${allLost ? ' lost' : ''}`}>
          <h1 class="clipped">{headlineOf(results, undefined)}</h1>
          {reason && (
            <p class="reason" dir="auto">
              {reason}
            </p>
          )}
          {ranked && <RoundPodium results={results} />}
          {(allWon || allLost) && <JointOutcome standings={results.standings} won={allWon} />}
        </section>
      )}
      <section class="panel tv-standings">
        {shown === cupRows && <h2>{t('Cup table')}</h2>}
        <Scoreboard rows={shown} label={t('Standings')} columns={columns} />
      </section>
      {session.ballot.value && <Vote locals={locals} />}
      {!inAudience(visit) && <Next />}
    </main>
  );
}

/** The ballot, and under each card the local players who point at it. */
function Vote({ locals }: { locals: LocalPlayers }) {
  const cards = useRoom().session.ballot.value?.cards ?? [];
  return (
    <div class="panel tv-vote">
      <NextRoundVote settling />
      <div class="tv-pointers">
        {cards.map((_, index) => (
          <p key={index}>
            {locals.players.value.map(
              ({ card, member: { value: member } }) =>
                member && card.value === index && <Who key={member.id} who={member} />,
            )}
          </p>
        ))}
      </div>
    </div>
  );
}

function Next() {
  const { visit, session, roster, hosting } = useRoom();
  const wait = visit.readout.wait.value;
  return (
    <footer class="row">
      <p class="tv-prompts grow">
        {session.ballot.value && <Prompt button="◀ ▶">{t('Choose a card')}</Prompt>}
        {/* translators: What a gamepad's button does, for somebody who has no seat and for somebody who has. */}
        <Prompt button="A">{session.ballot.value ? t('Join, then vote') : t('Join, then ready')}</Prompt>
        <Prompt button="B">{t('Hold to leave')}</Prompt>
        {hosting && <Prompt button="☰">{t('Start')}</Prompt>}
      </p>
      {wait > 0 && (
        <p class="next-round" role="timer">
          <Trans id="Next round in <b>{wait}</b>" values={{ wait }} />
        </p>
      )}
      {hosting ? (
        <>
          <BackToLobby />
          <CommandButton verb="start" class="primary big">
            {session.cup.value?.finished === false ? t('Start now') : t('Start rematch')}
          </CommandButton>
        </>
      ) : (
        roster.hosted && wait === 0 && <Readiness />
      )}
    </footer>
  );
}
