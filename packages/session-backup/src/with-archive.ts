import type { Archive, OpenArchiveOptions } from "@baton/session-archive";

export const isDatabase = (location: string): boolean => /^postgres(ql)?:\/\//i.test(location);

/** Loads the archive's code only now, since most commands need none. */
export async function withArchive<Result>(
  location: string,
  options: OpenArchiveOptions,
  use: (archive: Archive) => Promise<Result>,
): Promise<Result> {
  const archive = await (await import("@baton/session-archive")).openArchive(location, options);
  try {
    return await use(archive);
  } finally {
    await archive.close();
  }
}
