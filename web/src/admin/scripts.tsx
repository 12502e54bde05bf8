// Every house rule: what it costs, and where it last went wrong.

import { STEPS_PER_SECOND } from '../../../shared/motion/motion.ts';
import type { Failure, Script } from '../pages/api.gen.ts';
import { nameOf, onShownNode, shownNode } from './cluster.ts';
import { compact, millis, whole } from './format.ts';
import { Fetched, View, When } from './parts/view.tsx';
import { usePoll } from './poll.ts';

export function Scripts() {
  return (
    <View title="Scripts" tools={shownNode.value && <span class="tag">{nameOf(shownNode.value)}</span>}>
      <Fetched from={usePoll<Script[]>(onShownNode('scripts'), 2000)}>
        {(scripts) => (
          <ul class="panel records">
            {scripts.map((script) => (
              <Entry key={script.id} script={script} />
            ))}
          </ul>
        )}
      </Fetched>
      <p class="quiet">
        Costs are for one room, over each second of its play since the server started. Add house rules of your
        own with <code>--scripts DIR</code>.
      </p>
    </View>
  );
}

function Entry({ script }: { script: Script }) {
  const { loadError, lastFailure } = script;
  return (
    <li>
      <div class="grow">
        <h2>
          <bdi>{script.name}</bdi> <bdi class="tag">{script.builtIn ? 'built in' : script.file}</bdi>
        </h2>
        <p class="quiet">{costOf(script)}</p>
        {loadError && (
          <p class="error">
            {script.offered ? 'Not loaded; the last good version is on offer.' : 'Not loaded.'}{' '}
            <Fault failure={loadError} />
          </p>
        )}
        {lastFailure && (
          <p class="error">
            Switched off {script.failures === 1 ? 'once' : `${whole(script.failures)} times`}, last in room{' '}
            {lastFailure.room} on <When at={Date.parse(lastFailure.at)} />. <Fault failure={lastFailure} />
          </p>
        )}
      </div>
    </li>
  );
}

function costOf({ rounds, steps, instructions, totalMs, longestMs, overruns }: Script): string {
  if (rounds === 0) return 'Not played yet';
  const seconds = Math.max(steps / STEPS_PER_SECOND, 1);
  return [
    `${whole(rounds)} ${rounds === 1 ? 'round' : 'rounds'}`,
    `${compact((totalMs * 1000) / seconds)} µs and ${compact(instructions / seconds)} instructions a second`,
    `longest call ${millis(longestMs)}`,
    `${whole(overruns)} overruns`,
  ].join(' · ');
}

function Fault({ failure: { file, line, message } }: { failure: Failure }) {
  return (
    <code>
      <bdi>{file}</bdi>
      {line > 0 && `:${line}`}: {message}
    </code>
  );
}
