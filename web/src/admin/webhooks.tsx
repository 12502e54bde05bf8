// Each receiver of webhooks, its latest deliveries, and a button that sends it a test.

import type { Delivery, Webhook } from '../pages/api.gen.ts';
import { urlOf } from '../pages/router.ts';
import { clock, whole } from './format.ts';
import { attempt } from './parts/prompts.tsx';
import { RowButton } from './parts/row-button.tsx';
import { Empty, Fetched, View, When } from './parts/view.tsx';
import { usePoll } from './poll.ts';
import { change } from './session.ts';

const PAGES: Record<string, string> = { round: 'round', cup: 'cup', tournament: 't' };

export function Webhooks() {
  return (
    <View title="Webhooks">
      <Fetched from={usePoll<Webhook[]>('webhooks', 1000)}>
        {(receivers) =>
          receivers.length ? (
            receivers.map((receiver) => <Receiver key={receiver.id} receiver={receiver} />)
          ) : (
            <Empty title="No webhooks">
              To have results and reports posted to a program or a chat, start the server with{' '}
              <code>--webhook-url</code>.
            </Empty>
          )
        }
      </Fetched>
    </View>
  );
}

function Receiver({ receiver }: { receiver: Webhook }) {
  const { id, origin, plain, signed, topics, backlog, deliveries } = receiver;
  const test = () => attempt(() => change('POST', `webhooks/${id}/test`), `A test is queued for ${origin}.`);
  const facts = [plain ? 'plain text' : 'JSON', signed ? 'signed' : 'not signed', topics.join(', ')];
  return (
    <ul class="panel records" aria-label={`${origin}, ${id}`}>
      <li>
        <div class="grow">
          <h2>
            <bdi>{origin}</bdi> <span class="tag">{id}</span>
          </h2>
          <p class="quiet">{[...facts, `${whole(backlog)} waiting`].join(' · ')}</p>
        </div>
        <RowButton label={`Send a test to ${origin}, ${id}`} onClick={test}>
          Send a test
        </RowButton>
      </li>
      {deliveries.map((delivery) => (
        <Row key={delivery.id} delivery={delivery} />
      ))}
    </ul>
  );
}

function Row({ delivery }: { delivery: Delivery }) {
  const { id, topic, subject, createdAt, state, tries, answer } = delivery;
  const page = PAGES[topic];
  return (
    <li>
      <div class="grow">
        <p>
          <b>{page ? <a href={urlOf(`${page}/${subject}`)}>{topic}</a> : `${topic} ${subject}`}</b>{' '}
          <span class={state !== 'delivered' && answer ? 'error' : undefined}>{progressOf(delivery)}</span>
        </p>
        <p class="quiet">
          <When at={createdAt} /> · {tries === 1 ? '1 try' : `${tries} tries`} · <code>{id}</code>
        </p>
      </div>
    </li>
  );
}

function progressOf({ state, answer, dueAt }: Delivery): string {
  if (state === 'delivered') return `Delivered: ${answer}`;
  if (state === 'given-up') return `Given up: ${answer}`;
  return answer ? `To be tried again at ${clock(dueAt)}: ${answer}` : 'Waiting';
}
