import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { Member } from '../../../../shared/protocol/protocol.ts';
import { TEAM_NAMES, teamColour } from '../../render/palette.ts';
import { keepFocus } from '../parts/text-box.tsx';
import { Badge, Who } from '../parts/who.tsx';
import { rank, rankTeams, topWith } from './ranking.ts';
import { useWatched } from './watched.ts';
import './scores.css';

const SMALL_SCREEN = matchMedia('(max-width: 760px), (max-height: 500px)');
const smallScreen = signal(SMALL_SCREEN.matches);
SMALL_SCREEN.addEventListener('change', ({ matches }) => {
  smallScreen.value = matches;
});

/** The scores in the corner of the screen: the leaders, and how many sparks each carries. */
export function Leaders({ onPress }: { onPress: () => void }) {
  const { roster, you, viewing, sync: syncs } = useWatched();
  const sync = syncs.value;
  const teams = rankTeams(sync?.teams ?? []);
  const most = (smallScreen.value ? 4 : 6) - (teams.length > 0 ? 1 : 0);
  const rows = topWith(rank(roster, sync), you, most);
  return (
    <section class="glass leaders" aria-label="Scores">
      {teams.length > 0 && (
        <ol class="team-scores">
          {teams.map(({ team, score }) => (
            <li key={team} style={{ color: teamColour(team) }}>
              <Badge who={{ slot: 0, team }} />
              <span class="team-name grow">{TEAM_NAMES[team - 1]}</span>
              <b translate={false}>{score}</b>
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
              <b translate={false}>{score}</b>
              <small class="carried" translate={false}>
                {!!carried && `✦${carried}`}
              </small>
            </li>
          );
        })}
      </ol>
      <button
        type="button"
        aria-label="All scores"
        title="All scores"
        onMouseDown={keepFocus}
        onClick={onPress}
      />
    </section>
  );
}

interface ScoreTableProps {
  onPress: () => void;
  /** What is said of a player after the name. */
  tags: (member: Member) => ComponentChildren;
  /** More for the footnote. */
  children?: ComponentChildren;
}

/** The full score table, over the rest of the HUD. A replay's has no pings. */
export function ScoreTable({ onPress, tags, children }: ScoreTableProps) {
  const { sync, roster, you, viewing } = useWatched();
  const rows = rank(roster, sync.value);
  const live = you !== 0;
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
                    {live && <th class="number">Ping</th>}
                  </tr>
                </thead>
                <tbody translate={false}>
                  {part.map(({ member, place, score, xp, ping }) => (
                    <tr key={member.id} class={member.id === you ? 'you' : undefined}>
                      <td class="quiet">{place}</td>
                      <td class="name-cell">
                        <span class="row">
                          <Who who={member} />
                          {tags(member)}
                        </span>
                      </td>
                      <th class="number">{score}</th>
                      <td class="number carried">{viewing.readout.carried.value.get(member.id) ?? 0}</td>
                      <td class="number wide-only">{xp}</td>
                      {live && <td class="number quiet">{ping ? `${ping} ms` : '–'}</td>}
                    </tr>
                  ))}
                </tbody>
              </table>
            ),
        )}
      </div>
      <p class="quiet">A score is what is banked, plus half of what is carried.{children}</p>
    </section>
  );
}
