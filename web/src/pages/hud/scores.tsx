import { TEAM_NAMES, teamColour } from '../../render/palette.ts';
import { keepFocus } from '../parts/text-box.tsx';
import { Badge, Who } from '../parts/who.tsx';
import { useRoom } from '../room/context.ts';
import { MemberTags } from '../room/member.tsx';
import { rank, rankTeams, topWith } from './ranking.ts';
import { useWatched } from './watched.ts';
import './scores.css';

const smallScreen = matchMedia('(max-width: 640px), (max-height: 500px)');

/** The scores in the corner of the screen: the leaders, and how many sparks each carries. */
export function Leaders({ onPress }: { onPress?: () => void }) {
  const { roster, you, viewing, sync: syncs } = useWatched();
  const sync = syncs.value;
  const teams = rankTeams(sync?.teams ?? []);
  const most = (smallScreen.matches ? 4 : 6) - (teams.length > 0 ? 1 : 0);
  const rows = topWith(rank(roster, sync), you, most);
  return (
    <section class="glass leaders" aria-label="Scores">
      {teams.length > 0 && (
        <ol class="team-scores">
          {teams.map(({ team, score }) => (
            <li key={team} style={{ color: teamColour(team) }}>
              <Badge who={{ slot: 0, team }} />
              <span class="team-name grow">{TEAM_NAMES[team - 1]}</span>
              <b>{score}</b>
            </li>
          ))}
        </ol>
      )}
      <ol>
        {rows.map(({ member, place, score }) => {
          const carried = viewing.readout.carried.value.get(member.id);
          return (
            <li key={member.id} class={member.id === you ? 'you' : undefined}>
              <small class="place">{place}</small>
              <Who who={member} />
              <small class="quiet grow">{member.bot && 'bot'}</small>
              <b>{score}</b>
              <small class="carried">{!!carried && `✦${carried}`}</small>
            </li>
          );
        })}
      </ol>
      {onPress && <button type="button" aria-label="All scores" onMouseDown={keepFocus} onClick={onPress} />}
    </section>
  );
}

/** The full score table, shown while Tab is held or toggled by a tap. */
export function ScoreTable({ onPress }: { onPress: () => void }) {
  const { session, roster, you, visit, code } = useRoom();
  const rows = rank(roster, session.sync.value);
  const watchers = roster.members.length - rows.length;
  // A full room does not fit a screen in one column.
  const half = rows.length > 14 ? Math.ceil(rows.length / 2) : rows.length;
  return (
    <section class="panel score-table" aria-label="All scores" onPointerUp={onPress}>
      <div>
        {[rows.slice(0, half), rows.slice(half)].map(
          (part, column) =>
            part.length > 0 && (
              <table key={column} class="table">
                <thead>
                  <tr>
                    <th>#</th>
                    <th>Lantern</th>
                    <th class="number">Score</th>
                    <th class="number">Carrying</th>
                    <th class="number wide-only">XP</th>
                    <th class="number">Ping</th>
                  </tr>
                </thead>
                <tbody>
                  {part.map(({ member, place, score, xp, ping }) => (
                    <tr key={member.id} class={member.id === you.id ? 'you' : undefined}>
                      <td class="quiet">{place}</td>
                      <td class="name-cell">
                        <span class="row">
                          <Who who={member} />
                          <MemberTags member={member} />
                        </span>
                      </td>
                      <th class="number">{score}</th>
                      <td class="number carried">{visit.readout.carried.value.get(member.id) ?? 0}</td>
                      <td class="number wide-only">{xp}</td>
                      <td class="number quiet">{ping ? `${ping} ms` : '–'}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
            ),
        )}
      </div>
      <p class="quiet">
        A score is what is banked, plus half of what is carried. Room {code}
        {watchers > 0 && `, ${watchers} watching`}.
      </p>
    </section>
  );
}
