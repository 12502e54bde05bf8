import { formatNumber } from '../../i18n/index.ts';
import './leaderboard.css';

const MEDALS = 3;

/** A place on a leaderboard, or 0 for none. */
export function Rank({ rank }: { rank: number }) {
  return (
    <span class={rank > 0 && rank <= MEDALS ? `rank medal-${rank}` : 'rank'}>
      {rank ? formatNumber(rank) : '–'}
    </span>
  );
}
