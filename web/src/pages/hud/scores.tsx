import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { Member, Role } from '../../../../shared/protocol/protocol.ts';
import { isPutOut, scoresSparks } from '../../play/game.ts';
import { byId } from '../../play/interpolation.ts';
import { teamColour, teamName } from '../../render/palette.ts';
import { columnText, gameGoal, scoreColumns } from '../game-text.ts';
import { EmblemMark } from '../parts/emblem.tsx';
import { ScoreCells, ScoreHeads } from '../parts/score-cells.tsx';
import { keepFocus } from '../parts/text-box.tsx';
import { Badge, Who } from '../parts/who.tsx';
import { milliseconds } from './net-graph.tsx';
import { rank, rankTeams, topWith } from './ranking.ts';
import { useScoreSound } from './score-sound.ts';
import { useWatched } from './watched.ts';
import './scores.css';
import { formatNumber, t } from '../../i18n/index.ts';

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
  const { info, roles } = viewing.readout.game;
  const game = info.value;
  useScoreSound();
  return (
    <section class="glass leaders" aria-label={t('Scores')}>
      {game && <p class="column-name">{scoreColumns(game)[0]?.label}</p>}
      {teams.length > 0 && (
        <ol class="team-scores">
          {teams.map(({ team, score }) => (
            <li key={team} style={{ color: teamColour(team) }}>
              <Badge who={{ slot: 0, team }} />
              <span class="team-name grow">{teamName(team)}</span>
              <b translate={false}>{columnText(game, score)}</b>
            </li>
          ))}
        </ol>
      )}
      <ol>
        {rows.map(({ member, place, score }) => {
          const carried = viewing.readout.carried.value.get(member.id);
          return (
            <li key={member.id} class={rowClass(member, you, roles.value)}>
              <small class="place">{place}</small>
              <Who who={member} />
              <small class="quiet grow">{member.bot && t('bot')}</small>
              <Marks of={member} />
              <b translate={false}>{columnText(game, score)}</b>
              {scoresSparks(game) && (
                <small class="carried" translate={false}>
                  {!!carried && `✦${carried}`}
                </small>
              )}
            </li>
          );
        })}
      </ol>
      <button
        type="button"
        aria-label={t('All scores')}
        title={t('All scores')}
        onMouseDown={keepFocus}
        onClick={onPress}
      />
    </section>
  );
}

function rowClass({ id }: Member, you: number, roles: readonly Role[]): string | undefined {
  return (
    [id === you && 'you', isPutOut(byId(roles, id)?.state) && 'out'].filter(Boolean).join(' ') || undefined
  );
}

/** What a mode has made of a player, and what they carry. Neither says where they are. */
export function Marks({ of: { id } }: { of: Member }) {
  const { roles, things } = useWatched().viewing.readout.game;
  const role = byId(roles.value, id);
  const thing = things.value.find(({ carrier }) => carrier === id);
  return (
    <span class="marks">
      {!!role?.emblem && <EmblemMark emblem={role.emblem} />}
      {thing && <EmblemMark emblem={thing.emblem} team={thing.team} />}
      {/* translators: Said of a player whom the mode has put out of the round. */}
      {isPutOut(role?.state) && (
        <small class="quiet" translate>
          {t('out')}
        </small>
      )}
    </span>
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
  const { info, roles } = viewing.readout.game;
  const game = info.value;
  const columns = scoreColumns(game);
  // A full room does not fit a screen in one column.
  const half = rows.length > 14 ? Math.ceil(rows.length / 2) : rows.length;
  return (
    <section class="panel score-table" aria-label={t('All scores')} onPointerUp={onPress}>
      <div>
        {[rows.slice(0, half), rows.slice(half)].map(
          (part, column) =>
            part.length > 0 && (
              <table key={column} class="table">
                <thead>
                  <tr>
                    <th>#</th>
                    <th>{t('Lantern')}</th>
                    <ScoreHeads columns={columns} />
                    {/* translators: A narrow column: the sparks that a lantern carries. */}
                    {scoresSparks(game) && <th class="number">{t('Carrying')}</th>}
                    <th class="number wide-only">{t('XP')}</th>
                    {live && <th class="number">{t('Ping')}</th>}
                  </tr>
                </thead>
                <tbody translate={false}>
                  {part.map(({ member, place, xp, ping, ...row }) => (
                    <tr key={member.id} class={rowClass(member, you, roles.value)}>
                      <td class="quiet">{place}</td>
                      <td class="name-cell">
                        <span class="row">
                          <Who who={member} />
                          <Marks of={member} />
                          {tags(member)}
                        </span>
                      </td>
                      <ScoreCells columns={columns} of={row} />
                      {scoresSparks(game) && (
                        <td class="number carried">{viewing.readout.carried.value.get(member.id) ?? '–'}</td>
                      )}
                      <td class="number wide-only">{formatNumber(xp)}</td>
                      {live && <td class="number quiet">{ping ? milliseconds(ping) : '–'}</td>}
                    </tr>
                  ))}
                </tbody>
              </table>
            ),
        )}
      </div>
      <p class="quiet">
        {game ? gameGoal(game) : t('A score is what is banked, plus half of what is carried.')}
        {children}
      </p>
    </section>
  );
}
