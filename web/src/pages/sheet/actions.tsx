import { t } from '../../i18n/index.ts';
import type { Sheet } from '../api.gen.ts';
import { Icon } from '../parts/icon.tsx';
import { Link } from '../parts/link.tsx';
import { urlOf } from '../router.ts';
import { SavePicture } from './share.tsx';
import { apiPathOf } from './words.ts';
import './sheet.css';

/** The ways to take a sheet elsewhere. */
export function SheetActions({ sheet }: { sheet: Sheet }) {
  const address = urlOf(`api/${apiPathOf(sheet)}`);
  return (
    <div class="stored-actions row wrap">
      {sheet.replay && (
        <Link to={`replay/${sheet.replay}`} class="button primary">
          <Icon name="play" />
          {t('Watch replay')}
        </Link>
      )}
      <a class="button" href={`${address}.csv`} download>
        <Icon name="download" />
        {t('Spreadsheet (CSV)')}
      </a>
      <a class="button" href={address}>
        {t('Data (JSON)')}
      </a>
      <SavePicture of={sheet} class="button" />
    </div>
  );
}
