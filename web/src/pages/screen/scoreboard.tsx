// Everybody's name and score, as large as the space allows. Nobody can scroll a television.

import type { ComponentChildren } from 'preact';
import type { GameInfo } from '../../../../shared/protocol/protocol.ts';
import { formatNumber } from '../../i18n/index.ts';
import { colourOf, teamColour, teamName } from '../../render/palette.ts';
import { columnText } from '../game-text.ts';
import { rankTeams } from '../hud/ranking.ts';
import { Who } from '../parts/who.tsx';

export interface Row {
  who: { id: number; name: string; slot: number; team: number };
  /** 0 where places mean nothing. */
  place: number;
  score: string;
  faint?: boolean;
  notes?: ComponentChildren;
}

export function Scoreboard({ rows, label, columns = 1 }: { rows: Row[]; label: string; columns?: number }) {
  return (
    <div class="tv-scores">
      <ol
        aria-label={label}
        style={{ '--rows': Math.max(1, Math.ceil(rows.length / columns)), '--columns': columns }}
      >
        {rows.map(({ who, place, score, faint, notes }) => (
          <li key={who.id} class={faint ? 'faint' : undefined} style={{ '--light': colourOf(who) }}>
            <span class="tv-place">{place > 0 && formatNumber(place)}</span>
            <Who who={who} />
            {notes}
            <b translate={false}>{score}</b>
          </li>
        ))}
      </ol>
    </div>
  );
}

export function TeamScores({ scores, game }: { scores: readonly number[]; game: GameInfo | null }) {
  if (scores.length === 0) return null;
  return (
    <ol class="tv-teams">
      {rankTeams(scores).map(({ team, score }) => (
        <li key={team} class="tv-team" style={{ '--light': teamColour(team) }}>
          <Who who={{ name: teamName(team), slot: 0, team }} />
          <b class="tv-team-score" translate={false}>
            {columnText(game, score)}
          </b>
        </li>
      ))}
    </ol>
  );
}
