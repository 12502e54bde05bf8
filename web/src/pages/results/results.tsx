import { useEffect } from 'preact/hooks';
import type { Results, Standing } from '../../../../shared/protocol/protocol.ts';
import { announce } from '../parts/announcer.tsx';
import { useIsNew } from '../parts/timeout.ts';
import { Who } from '../parts/who.tsx';
import { SavedResult } from '../profile/saved.tsx';
import { CommandButton, Readiness, ReadyButton, SeatButton, SheetButton } from '../room/actions.tsx';
import { ChatPanel } from '../room/chat.tsx';
import { useRoom } from '../room/context.ts';
import { RoomHeader } from '../room/header.tsx';
import { changesBetween, currentRules } from '../room/round-rules.ts';
import { urlOf } from '../router.ts';
import { count } from '../text.ts';
import { awardsOf } from './awards.ts';
import { headlineOf, isRanked, summaryOf } from './headline.ts';
import { Podium, Sparkles } from './podium.tsx';
import './results.css';

const SETTLE_MS = 700;

export function ResultsScreen({ results }: { results: Results }) {
  const { you } = useRoom();
  // Member ids are reused, so a newcomer may have the id of somebody who played.
  const own = results.standings.find(({ id, name }) => id === you.id && name === you.name);
  const headline = headlineOf(results, own);
  const summary = summaryOf(results, own);
  const ranked = isRanked(results);
  // Whoever is still clicking to throw must not hit Leave.
  const settling = useIsNew(SETTLE_MS);
  useEffect(() => announce(`The round is over. ${headline} ${summary}`), [headline, summary]);

  return (
    <main class="screen veiled">
      {ranked && <Sparkles />}
      <div class={settling ? 'results settling' : 'results'}>
        <RoomHeader>
          <p class="quiet">
            Round {results.round} results
            {results.replay && (
              <>
                {' · '}
                {/* In a tab of its own, so that this one keeps the seat. */}
                <a href={urlOf(`replay/${results.replay}`)} target="_blank" rel="noopener">
                  Watch replay
                </a>
              </>
            )}
          </p>
          <RuleChanges />
        </RoomHeader>
        <section class="ceremony">
          <h1 class="clipped">{headline}</h1>
          {summary && (
            <p class="own-result">
              {summary} {own && !results.calledOff && <b class="xp">+{own.xp} XP</b>}
            </p>
          )}
          <SavedResult earned={own?.xp} />
          {ranked && <Podium results={results} />}
          <Awards standings={results.standings} />
        </section>
        <NextRound />
        <Standings results={results} own={own} />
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
      {changes.length > 0 && `Changed for the next round: ${changes.join(' · ')}`}
    </p>
  );
}

function Awards({ standings }: { standings: Standing[] }) {
  const awards = awardsOf(standings);
  if (awards.length === 0) return null;
  return (
    <ul class="panel awards" aria-label="Awards">
      {awards.map(({ title, winners: [first, ...others], feat }) => (
        <li key={title}>
          <b>{title}</b>
          {first && <Who who={first} />}
          <small class="quiet">
            {feat}
            {others.length > 0 && `, tied with ${count(others.length, 'other')}`}
          </small>
        </li>
      ))}
    </ul>
  );
}

function Standings({ results, own }: { results: Results; own: Standing | undefined }) {
  const { members } = useRoom().roster;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a long table
    <section class="panel standings" aria-label="Standings" tabIndex={0}>
      <table class="table">
        <thead>
          <tr>
            <th>#</th>
            <th>Lantern</th>
            <th class="number">Score</th>
            <th class="number wide-only">Stolen</th>
            <th class="number wide-only">XP</th>
            <th class="number tally">Room wins</th>
            <th class="number">Room total</th>
          </tr>
        </thead>
        <tbody>
          {results.standings.map((standing) => {
            const member = members.find(({ id, name }) => id === standing.id && name === standing.name);
            return (
              <tr key={standing.id} class={standing === own ? 'you' : undefined}>
                <td class="quiet">{isRanked(results) ? standing.place : '–'}</td>
                <td class="name-cell">
                  <span class="row">
                    <Who who={standing} />
                    {standing.bot && <span class="tag">bot</span>}
                    {member?.ready && !member.bot && <span class="tag ready">ready</span>}
                  </span>
                </td>
                <th class="number">{standing.score}</th>
                <td class="number wide-only">{standing.stolen}</td>
                <td class="number wide-only">{standing.xp}</td>
                <td class="number tally">{member?.wins ?? '–'}</td>
                <td class="number">{member?.total ?? '–'}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}

function NextRound() {
  const { roster, hosting, you, visit } = useRoom();
  if (!roster.hosted) {
    return (
      <div class="panel go-bar row">
        <p class="next-round" role="timer">
          Next round in <b>{visit.readout.wait}</b>
        </p>
        {you.seated ? (
          <SheetButton sheet="invite" icon="link">
            Invite friends
          </SheetButton>
        ) : (
          <SeatButton class="primary" />
        )}
      </div>
    );
  }
  return (
    <div class="panel go-bar row">
      <Readiness />
      {hosting ? (
        <>
          <CommandButton verb="end" text="results">
            Back to lobby
          </CommandButton>
          <CommandButton verb="start" class="primary big">
            Start rematch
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
