import { label } from '../format.ts';
import { usePages } from '../parts/pages.tsx';
import { Empty, Fetched, View, When } from '../parts/view.tsx';

interface Deed {
  id: number;
  createdAt: number;
  address: string;
  via: string;
  action: string;
  subject: string;
  detail: string;
}

export function Audit() {
  const { polled, turner } = usePages<Deed>('audit?');
  return (
    <View title="Audit log">
      <Fetched from={polled}>
        {({ items }) =>
          items.length ? (
            <ol class="panel records audit">
              {items.map((deed) => (
                <li key={deed.id}>
                  <p class="grow">
                    <span class="deed">{label(deed.action)}</span> <bdi>{deed.subject}</bdi>{' '}
                    <bdi class="quiet">{deed.detail}</bdi>
                  </p>
                  <small class="quiet">
                    <When at={deed.createdAt} /> · {deed.address} · by {deed.via}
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
      {turner}
    </View>
  );
}
