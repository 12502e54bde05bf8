import { formatNumber, t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import type { Sheet } from '../api.gen.ts';
import { Icon } from '../parts/icon.tsx';
import { Who } from '../parts/who.tsx';
import { cellOf, nameOf } from './words.ts';
import './sheet.css';

/** The standings of a round, a cup or a tournament. With many columns it scrolls sideways. */
export function SheetTable({ sheet: { columns, standings } }: { sheet: Sheet }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a wide table
    <section class="panel stored-table" aria-label={t('Standings')} tabIndex={0}>
      <table class="table">
        <thead>
          <tr>
            <th>#</th>
            <th>{t('Lantern')}</th>
            {columns.map(({ id, label }) => (
              <th key={id} class="number">
                {serverText(label)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {standings.map((line, row) => (
            <tr key={row} class={line.won ? 'won' : undefined}>
              <td class="quiet">{formatNumber(line.place)}</td>
              <th scope="row" class="name-cell">
                <span class="row">
                  <Who who={{ ...line, name: nameOf(line) }} />
                  {line.won && <Icon name="crown" />}
                  {line.bot && <span class="tag">{t('bot')}</span>}
                </span>
              </th>
              {columns.map((column, index) => (
                <td key={column.id} class="number">
                  {cellOf(line, column, index)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
