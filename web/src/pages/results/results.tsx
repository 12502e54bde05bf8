import { useEffect } from 'preact/hooks';
import { Outcome, type Results, type Standing } from '../../../../shared/protocol/protocol.ts';
import { formatNumber, t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import { gameOf } from '../../play/game.ts';
import { ChatPanel } from '../chat/log.tsx';
import { CupBreak, CupChampion, CupStandings } from '../cup/lazy.tsx';
import { AfterTry } from '../daily/after-try.tsx';
import { gameName, scoreColumns } from '../game-text.ts';
import { announce } from '../parts/announcer.tsx';
import { NewTabLink } from '../parts/link.tsx';
import { ScoreCells, ScoreHeads } from '../parts/score-cells.tsx';
import { useIsNew } from '../parts/timeout.ts';
import { Who } from '../parts/who.tsx';
import { SavedResult } from '../profile/saved.tsx';
import {
  BackToBracket,
  BackToLobby,
  CommandButton,
  DialogButton,
  LeaveButton,
  Readiness,
  ReadyButton,
  SeatButton,
} from '../room/actions.tsx';
import { useRoom } from '../room/context.ts';
import { RoomHeader } from '../room/header.tsx';
import { changesBetween, currentRules } from '../room/round-rules.ts';
import { soloOrigin } from '../room/solo.ts';
import { ShareResults } from '../sheet/share.tsx';
import { awardsOf } from './awards.ts';
import { NextRoundVote } from './ballot.tsx';
import { headlineOf, isRanked, summaryOf } from './headline.ts';
import { JointOutcome, RoundPodium, Sparkles } from './podium.tsx';
import { findPlayer } from './same-player.ts';
import { reasonOf } from './verdict.ts';
import './results.css';

const SETTLE_MS = 700;

export function ResultsScreen({ results }: { results: Results }) {
  const { roster, you, session } = useRoom();
  const cup = session.cup.value;
  const own = findPlayer(results.standings, you);
  const headline = headlineOf(results, own);
  const summary = summaryOf(results, own);
  const ranked = isRanked(results);
  const [game, reason] = [gameOf(results), reasonOf(results)];
  const [allWon, allLost] = [results.outcome === Outcome.AllWon, results.outcome === Outcome.AllLost];
  const standings = <Standings results={results} own={own} />;
  // Whoever is still clicking to throw must not hit Leave.
  const settling = useIsNew(SETTLE_MS);
  useEffect(
    () => announce(`${t('The round is over.')} ${[headline, reason, summary].filter(Boolean).join(' ')}`),
    [headline, reason, summary],
  );

  return (
    <main class="screen veiled">
      {(ranked || allWon || cup?.finished) && <Sparkles key={cup?.finished} />}
      <div class={settling ? 'results settling' : 'results'}>
        <RoomHeader>
          <div class="quiet">
            {/* translators: The game is a mode's name. */}
            {game
              ? t('{game}, round {round}', { game: gameName(game), round: results.round })
              : t('Round {round} results', { round: results.round })}
            {results.replay && (
              <>
                {' · '}
                <NewTabLink to={`replay/${results.replay}`}>{t('Watch replay')}</NewTabLink>
              </>
            )}
            {results.id && !cup?.finished && (
              <>
                {' · '}
                <ShareResults kind="round" id={results.id} />
              </>
            )}
          </div>
          {!cup && <RuleChanges />}
        </RoomHeader>
        {cup?.finished ? (
          <CupChampion cup={cup} you={you.id} />
        ) : (
          <section class={`ceremony${game ? ' in-mode' : ''}${allLost ? ' lost' : ''}`}>
            <h1 class="clipped">{headline}</h1>
            {reason && (
              <p class="reason" dir="auto">
                {reason}
              </p>
            )}
            {summary && (
              <p class="own-result">
                {summary}{' '}
                {own && !results.calledOff && roster.settings.profiles !== false && (
                  <b class="xp">
                    {/* translators: XP is experience points. */}
                    {t('+{xp} XP', { xp: own.xp })}
                  </b>
                )}
              </p>
            )}
            <SavedResult earned={own?.xp} />
            {ranked && <RoundPodium results={results} />}
            {(allWon || allLost) && <JointOutcome standings={results.standings} won={allWon} />}
            <Awards results={results} />
          </section>
        )}
        {cup ? <CupBreak cup={cup} /> : <NextRound settling={settling} />}
        {cup ? <CupStandings cup={cup}>{standings}</CupStandings> : standings}
        <ChatPanel />
      </div>
    </main>
  );
}

function RuleChanges() {
  const { visit, session } = useRoom();
  const [before, after] = [visit.roundRules.value, currentRules(session)];
  const changes = before && after ? changesBetween(before, after) : [];
  return (
    <p class="rule-changes" aria-live="polite">
      {changes.length > 0 && t('Changed for the next round: {changes}', { changes: changes.join(' · ') })}
    </p>
  );
}

function Awards({ results }: { results: Results }) {
  const awards = awardsOf(results.standings, gameOf(results));
  if (awards.length === 0) return null;
  return (
    <ul class="panel awards" aria-label={t('Awards')}>
      {awards.map(({ title, winners: [first, ...others], feat }) => (
        <li key={title}>
          <b>{title}</b>
          {first && <Who who={first} />}
          <small class="quiet">
            {/* translators: Under an award that several players share. The feat is such as "30 banked". */}
            {others.length > 0
              ? t('{feat}, tied with {count, plural, one {# other} other {# others}}', {
                  feat,
                  count: others.length,
                })
              : feat}
          </small>
        </li>
      ))}
    </ul>
  );
}

function Standings({ results, own }: { results: Results; own: Standing | undefined }) {
  const { members } = useRoom().roster;
  const game = gameOf(results);
  const columns = scoreColumns(game);
  // A round that all have lost has changed nobody's wins.
  const showsWins = results.outcome !== Outcome.AllLost;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a long table
    <section class="panel standings" aria-label={t('Standings')} tabIndex={0}>
      <table class="table">
        <thead>
          <tr>
            <th>#</th>
            <th>{t('Lantern')}</th>
            <ScoreHeads columns={columns} />
            {!game && (
              <th class="number wide-only">
                {/* translators: Over a narrow column: sparks knocked out of other lanterns. */}
                {t('Stolen')}
              </th>
            )}
            <th class="number wide-only">
              {/* translators: Experience points, over a narrow column. */}
              {t('XP')}
            </th>
            {showsWins && (
              <th class="number tally">
                {/* translators: Over a narrow column: rounds that a player has won in this room. */}
                {t('Room wins')}
              </th>
            )}
            {!game && (
              <th class="number">
                {/* translators: Over a narrow column: the sum of a player’s scores in this room. */}
                {t('Room total')}
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {results.standings.map((standing) => {
            const member = findPlayer(members, standing);
            return (
              <tr key={standing.id} class={standing === own ? 'you' : undefined}>
                <td class="quiet">{isRanked(results) ? formatNumber(standing.place) : '–'}</td>
                <td class="name-cell">
                  <span class="row">
                    <Who who={standing} />
                    {standing.bot && <span class="tag">{t('bot')}</span>}
                    {member?.ready && !member.bot && <span class="tag ready">{t('ready')}</span>}
                  </span>
                </td>
                <ScoreCells columns={columns} of={standing} />
                {!game && <td class="number wide-only">{formatNumber(standing.stolen)}</td>}
                <td class="number wide-only">{formatNumber(standing.xp)}</td>
                {showsWins && <td class="number tally">{member ? formatNumber(member.wins) : '–'}</td>}
                {!game && <td class="number">{member ? formatNumber(member.total) : '–'}</td>}
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}

function NextRound({ settling }: { settling: boolean }) {
  const { roster, hosting, you, visit } = useRoom();
  const origin = soloOrigin(roster);
  if (visit.request.tournament) {
    return (
      <div class="panel go-bar row">
        <p class="quiet grow">{t('The bracket returns in a moment.')}</p>
        <BackToBracket class="primary" />
      </div>
    );
  }
  if (origin === 'daily') return <AfterTry />;
  if (!roster.hosted) {
    return (
      <div class="panel go-bar row">
        <p class="next-round" role="timer">
          {/* translators: The wait is a bare number of seconds, counting down. */}
          <Trans id="Next round in <b>{wait}</b>" values={{ wait: visit.readout.wait.value }} />
        </p>
        {origin ? (
          <LeaveButton>{t('Back to the editor')}</LeaveButton>
        ) : you.seated ? (
          <DialogButton dialog="invite" icon="link">
            {t('Invite friends')}
          </DialogButton>
        ) : (
          <SeatButton class="primary" />
        )}
        <NextRoundVote settling={settling} />
      </div>
    );
  }
  return (
    <div class="panel go-bar row">
      <Readiness />
      {hosting ? (
        <>
          <BackToLobby />
          <CommandButton verb="start" class="primary big">
            {t('Start rematch')}
          </CommandButton>
        </>
      ) : you.seated ? (
        <ReadyButton class="primary big" />
      ) : (
        <SeatButton class="primary" />
      )}
    </div>
  );
}
