import type { AuditEntry } from '../../pages/api.gen.ts';
import { count, label } from '../format.ts';
import { usePages } from '../parts/pages.tsx';
import { Empty, Fetched, Name, View, When } from '../parts/view.tsx';

export function Audit() {
  const { polled, pager } = usePages<AuditEntry>('audit?');
  const waiting = polled.data?.waiting;
  return (
    <View title="Audit log">
      {waiting && (
        <p class="trouble" role="alert">
          The database has yet to take {count(waiting, 'newer action')}. The server keeps trying.
        </p>
      )}
      <Fetched from={polled}>
        {({ items }) =>
          items.length ? (
            <ol class="panel records audit">
              {items.map((entry) => (
                <li key={entry.id}>
                  <p class="grow brief" title={entry.detail}>
                    <span class="audit-action">{label(entry.action)}</span> <Name text={entry.subject} />{' '}
                    <bdi class="quiet">{entry.detail}</bdi>
                  </p>
                  <small class="quiet">
                    <When at={entry.createdAt} /> · {entry.address} · by {entry.via}
                  </small>
                </li>
              ))}
            </ol>
          ) : (
            !waiting && (
              <Empty title="Nothing has been done yet">
                Every change made here or with the admin token is listed.
              </Empty>
            )
          )
        }
      </Fetched>
      {pager}
    </View>
  );
}
