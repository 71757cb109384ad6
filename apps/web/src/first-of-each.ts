const SHOWN_OF_A_PROJECT = 6;

/** Each project's first rows, so that a busy one does not crowd out the others, and how many each has in all. */
export function firstOfEach<Row extends { project: string }>(
  all: Row[],
  whole: boolean,
): { rows: Row[]; counts: [string, number][] } {
  const counts = new Map<string, number>();
  const first = all.filter(({ project }) => {
    counts.set(project, (counts.get(project) ?? 0) + 1);
    // No filter selects the sessions without a folder, so there would be no way to the rest of them.
    return !project || (counts.get(project) as number) <= SHOWN_OF_A_PROJECT;
  });
  return { rows: whole || counts.size === 1 ? all : first, counts: [...counts] };
}
