import { expect, test } from 'vitest';
import type { HouseRule, OfferedGame } from '../../../../shared/protocol/protocol.ts';
import { commandsFor } from './kept-values.ts';

const offer = {
  games: [{ info: { id: 'flags' }, needs: ['mode'], options: [{ id: 'target' }] }] as OfferedGame[],
  rules: [{ id: 'gold-rush' }] as HouseRule[],
};

test('the mode is set first and the map last, and what is gone is named and skipped', () => {
  const values = { map: 'wild', target: '3', mode: 'solo', layout: 'swamp', gravity: '2', bots: '4' };
  expect(commandsFor({ ...values, game: 'flags', rules: 'gold-rush,lost' }, offer)).toEqual({
    commands: ['rules none', 'game flags', 'rules gold-rush', 'target 3', 'bots 4', 'map wild'],
    skipped: ['lost', 'layout', 'gravity'],
  });
  expect(commandsFor({ game: 'chess', target: '3' }, offer).skipped).toEqual(['chess', 'target']);
});
