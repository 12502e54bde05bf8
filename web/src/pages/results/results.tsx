import { useEffect } from 'preact/hooks';
import type { Results, Standing } from '../../../../shared/protocol/protocol.ts';
import { announce } from '../parts/announcer.tsx';
import { Who } from '../parts/who.tsx';
import { CommandButton, Readiness, ReadyButton, SeatButton, SheetButton } from '../room/actions.tsx';
import { ChatPanel } from '../room/chat.tsx';
import { useRoom } from '../room/context.ts';
import { RoomHeader } from '../room/header.tsx';
import { count, ordinal } from '../text.ts';
import { awardsOf } from './awards.ts';
import { Podium } from './podium.tsx';
import { verdictOf } from './verdict.ts';
import './results.css';

export function ResultsScreen({ results }: { results: Results }) {
  const { you } = useRoom();
  // An id is given out again, so a newcomer may have that of somebody who played.
  const own = results.standings.find(({ id, name }) => id === you.id && name === you.name);
  const verdict = verdictOf(results, own);
  const summary = own && `${own.team ? 'Your team came' : 'You came'} ${ordinal(own.place)}.`;
  useEffect(() => announce(`The round is over. ${verdict} ${summary ?? ''}`), [verdict, summary]);

  return (
    <main class="screen veiled">
      <div class="results">
        <RoomHeader>
          <p class="quiet">Round {results.round} results</p>
        </RoomHeader>
        <section class="ceremony">
          <h1>{verdict}</h1>
          {own && (
            <p class="own-result">
              {summary} {count(own.score, 'point')} <b class="xp">+{own.xp} XP</b>
            </p>
          )}
          <Podium results={results} />
          <Awards standings={results.standings} />
        </section>
        <NextRound />
        <Standings standings={results.standings} own={own} />
        <ChatPanel />
      </div>
    </main>
  );
}

function Awards({ standings }: { standings: Standing[] }) {
  return (
    <ul class="awards" aria-label="Awards">
      {awardsOf(standings).map(({ title, winners, feat }) => (
        <li key={title} class="panel">
          <b>{title}</b>
          {winners.slice(0, 2).map((winner) => (
            <Who key={winner.id} who={winner} />
          ))}
          <small class="quiet">
            {winners.length > 2 && `and ${winners.length - 2} more, `}
            {feat}
          </small>
        </li>
      ))}
    </ul>
  );
}

function Standings({ standings, own }: { standings: Standing[]; own: Standing | undefined }) {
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
            <th class="number tally">Wins</th>
            <th class="number">Total</th>
          </tr>
        </thead>
        <tbody>
          {standings.map((standing) => {
            const member = members.find(({ id, name }) => id === standing.id && name === standing.name);
            return (
              <tr key={standing.id} class={standing === own ? 'you' : undefined}>
                <td class="quiet">{standing.place}</td>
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
        <p class="grow next-round" role="timer">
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
          <CommandButton verb="end">Back to lobby</CommandButton>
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
