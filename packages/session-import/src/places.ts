/** All that decides where the agents keep their sessions. */
export interface Places {
  /** Baton's agent folder. */
  agentDir: string;
  /** One flat folder that stands in for `<agentDir>/sessions`. */
  sessionDir?: string;
  /** Where the other agents' folders are. */
  home: string;
  /** The project in use, whose own settings can name a folder. */
  cwd?: string;
  /** For the agents' own overrides, such as `CLAUDE_CONFIG_DIR`. */
  env?: Readonly<Record<string, string | undefined>>;
}

/** A folder that an environment variable names, with `~` for the home folder. */
export function folderFromEnv({ env, home }: Places, name: string): string | undefined {
  return withHome(env?.[name] ?? "", home) || undefined;
}

export const withHome = (path: string, home: string): string => path.replace(/^~(?=$|[/\\])/, () => home);
