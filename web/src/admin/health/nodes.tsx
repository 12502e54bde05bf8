import type { Cluster, Node } from '../../pages/api.gen.ts';
import { levelOf, nameOf, picked, shownId } from '../cluster.ts';
import { count, millis, percent, whole } from '../format.ts';

/** A row for each node's loop, and the totals. The figures below the table are those of the picked node. */
export function Nodes({ cluster: { nodes, totals, directoryError } }: { cluster: Cluster }) {
  return (
    <section class="panel stack" aria-label="Nodes">
      {directoryError && (
        <p class="trouble" role="alert">
          Rounds go on, but no room can open or move, and this list is the last that was known:{' '}
          {directoryError}.
        </p>
      )}
      <table class="table nodes">
        <thead>
          <tr>
            <th scope="col">Node</th>
            <th scope="col" class="minor">
              State
            </th>
            {['Players', 'Rooms', 'Tick'].map((name) => (
              <th key={name} scope="col" class="number">
                {name}
              </th>
            ))}
            {['Tick p95', 'Worst drift', 'Overruns', 'Headroom'].map((name) => (
              <th key={name} scope="col" class="number minor">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {nodes.map((node) => (
            <Row key={node.id} node={node} />
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">{count(nodes.length, 'node')}</th>
            <td class="minor" />
            <td class="number">{whole(totals.players)}</td>
            <td class="number">{whole(totals.rooms)}</td>
            <td />
            <td class="minor" colSpan={2} />
            <td class="number minor">{whole(totals.overrunTicks)}</td>
            <td class="minor" />
          </tr>
        </tfoot>
      </table>
    </section>
  );
}

function stateOf({ quiet, draining, noDatabase, health }: Node): string {
  if (draining) return 'Handing its rooms over';
  if (quiet) return 'Not heard from';
  if (noDatabase) return 'Cannot reach the database';
  return health?.storeError ? 'Cannot write results' : (health?.headline ?? '');
}

function Row({ node }: { node: Node }) {
  const figure = (value: number | undefined, format: (n: number) => string) =>
    value === undefined ? '–' : format(value);
  const { health } = node;
  return (
    <tr>
      <th scope="row">
        <label class="row">
          <input
            type="radio"
            name="node"
            checked={node.id === shownId.value}
            onChange={() => {
              picked.value = node.id;
            }}
          />
          <span class={`lamp ${levelOf(node)}`} />
          {nameOf(node)}
          <span class="tag minor">{node.version}</span>
        </label>
      </th>
      <td class="minor">{stateOf(node)}</td>
      <td class="number">{figure(health?.players, whole)}</td>
      <td class="number">{whole(node.rooms)}</td>
      <td class="number">{figure(health?.avgTickMs, millis)}</td>
      <td class="number minor">{figure(health?.p95TickMs, millis)}</td>
      <td class="number minor">{figure(health?.maxDriftMs, millis)}</td>
      <td class="number minor">{figure(health?.overrunTicks, whole)}</td>
      <td class="number minor">{percent(node.headroom)}</td>
    </tr>
  );
}
