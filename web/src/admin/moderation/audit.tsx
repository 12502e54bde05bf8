import type { AuditEntry } from '../../pages/api.gen.ts';
import { label } from '../format.ts';
import { usePages } from '../parts/pages.tsx';
import { Empty, Fetched, View, When } from '../parts/view.tsx';

export function Audit() {
  const { polled, pager } = usePages<AuditEntry>('audit?');
  return (
    <View title="Audit log">
      <Fetched from={polled}>
        {({ items }) =>
          items.length ? (
            <ol class="panel records audit">
              {items.map((entry) => (
                <li key={entry.id}>
                  <p class="grow">
                    <span class="audit-action">{label(entry.action)}</span> <bdi>{entry.subject}</bdi>{' '}
                    <bdi class="quiet">{entry.detail}</bdi>
                  </p>
                  <small class="quiet">
                    <When at={entry.createdAt} /> · {entry.address} · by {entry.via}
                  </small>
                </li>
              ))}
            </ol>
          ) : (
            <Empty title="Nothing has been done yet">
              Every change made here or with the admin token is listed.
            </Empty>
          )
        }
      </Fetched>
      {pager}
    </View>
  );
}
