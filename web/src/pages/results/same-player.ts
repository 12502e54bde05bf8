type Named = { id: number; name: string };

/**
 * Finds a member among the standings, or a standing among the members. Ids are reused, so a newcomer may have the
 * id of somebody who played.
 */
export function findPlayer<T extends Named>(among: readonly T[], { id, name }: Named): T | undefined {
  return among.find((each) => each.id === id && each.name === name);
}
