interface CompletableOption {
  long: string;
  description: string;
  takesValue: boolean;
  choices: string[] | undefined;
}

export interface Completable {
  name: string;
  summary: string;
  /** What an argument can be, besides a file. */
  words: string[];
  options: CompletableOption[];
}

/** From the options that `baton` takes by itself, and its subcommands. */
type Script = (flags: CompletableOption[], subcommands: Completable[]) => string;

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

const bash: Script = (flags, subcommands) => {
  const branch = (pattern: string, options: CompletableOption[], words: string[]): string => {
    const values = options
      .filter(({ takesValue }) => takesValue)
      .map(({ long, choices = [] }) => `${long}) words=${quoted(choices.join(" "))};;`);
    const names = quoted(options.map(({ long }) => long).join(" "));
    const otherwise = `*) [[ $word == -* ]] && words=${names} || words=${quoted(words.join(" "))};;`;
    return `    ${pattern}) case $previous in ${[...values, otherwise].join(" ")} esac;;`;
  };
  return `_baton() {
  local word=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]} command= words=
  ((COMP_CWORD > 1)) && command=\${COMP_WORDS[1]}
  case $command in
${subcommands.map(({ name, options, words }) => branch(name, options, words)).join("\n")}
${branch(
  "''",
  flags,
  subcommands.map(({ name }) => name),
)}
${branch("*", flags, [])}
  esac
  COMPREPLY=($(compgen -W "$words" -- "$word"))
  # With nothing typed yet, the files are wanted too.
  [[ -z $word && $words == last ]] && COMPREPLY=()
  return 0
}
complete -o default -F _baton baton`;
};

const zsh: Script = (flags, subcommands) => {
  const specs = (options: CompletableOption[]): string =>
    options
      .map(({ long, description, takesValue, choices }) => {
        const value = takesValue ? `:value:${choices ? `(${choices.join(" ")})` : "_files"}` : "";
        return quoted(`${long}[${description.replace(/[[\]:$`]/g, "\\$&")}]${value}`);
      })
      .join(" ");
  const branches = subcommands.map(({ name, options, words }) => {
    const rest = quoted(`*:argument:{_files; compadd ${words.join(" ")}}`);
    return `    ${name}) shift words; ((CURRENT--)); _arguments ${specs(options)} ${rest};;`;
  });
  return `#compdef baton
_baton() {
  local -a subcommands=(${subcommands.map(({ name, summary }) => quoted(`${name}:${summary}`)).join(" ")})
  if ((CURRENT == 2)) && [[ $words[2] != -* ]]; then _describe command subcommands; return; fi
  case $words[2] in
${branches.join("\n")}
    *) _arguments ${specs(flags)} '*:file:_files';;
  esac
}
compdef _baton baton`;
};

const fish: Script = (flags, subcommands) => {
  const lines = (when: string, options: CompletableOption[]): string[] =>
    options.map(({ long, description, takesValue, choices }) => {
      const value = choices ? ` -x -a ${quoted(choices.join(" "))}` : takesValue ? " -r" : "";
      return `complete -c baton -n ${quoted(when)} -l ${long.slice(2)}${value} -d ${quoted(description)}`;
    });
  return [
    ...lines(`not __fish_seen_subcommand_from ${subcommands.map(({ name }) => name).join(" ")}`, flags),
    ...subcommands.flatMap(({ name, summary, words, options }) => {
      const when = `__fish_seen_subcommand_from ${name}`;
      return [
        `complete -c baton -n __fish_use_subcommand -f -a ${name} -d ${quoted(summary)}`,
        ...(words.length > 0 ? [`complete -c baton -n ${quoted(when)} -a ${quoted(words.join(" "))}`] : []),
        ...lines(when, options),
      ];
    }),
  ].join("\n");
};

export const SCRIPTS = new Map(Object.entries({ bash, zsh, fish }));
