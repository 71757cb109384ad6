import { stemmer } from "stemmer";

/** Everyday words for one thing in a programmer's work. Nobody remembers which of them was used. */
const GROUPS = `
  remove delete drop erase wipe strip discard | add introduce insert | create generate produce make
  change modify edit update alter | replace swap substitute switch | move relocate migrate | rename relabel
  split separate divide extract decompose | merge combine consolidate unify | copy duplicate clone | keep retain preserve
  stop halt abort cancel terminate kill | start begin launch | run execute invoke | show display print render
  hide conceal suppress | check verify validate confirm | find locate detect discover notice | search lookup
  choose pick select | allow permit let | reject refuse deny block forbid | skip ignore omit exclude | enable activate
  disable deactivate | fix repair mend resolve | break fail crash | hang freeze stall stuck | revert undo rollback
  restore recover | save store persist | load read | send upload push transmit | download fetch pull | ask prompt question
  error failure exception | bug defect problem issue | warning caution | flaky intermittent unreliable
  slow sluggish delay latency lag | fast quick speed performance | big large huge giant | small tiny little
  old stale outdated legacy | wrong incorrect invalid | missing absent lost | empty blank | unused dead leftover
  config configuration setting preference | option flag switch | argument parameter | folder directory dir
  repo repository project | docs documentation guide readme manual | test spec | mock stub fake
  dependency library package | version release | publish ship deploy release | upgrade bump | install setup
  login authentication auth | permission authorization access | password credential secret token | mask redact scrub sanitize
  url address link endpoint | memory ram | database db | id identifier | time duration timing | measure benchmark profile
  parallel concurrent simultaneous | command subcommand | function method | field property attribute | message text
  log trace | analytics telemetry metrics | user person people | assistant agent ai model llm | cleanup prune tidy
  refactor restructure reorganize | simplify streamline | limit cap maximum | truncate shorten trim | sort order
  retry reattempt | source origin | target destination | batch chunk piece | review audit | typo misspelled
  notify alert ping notification | twice double | dialog modal popup | page screen view | image picture photo
  color colour | payment billing charge | email mail | schedule cron timer`;

let groups: { words: string[]; stems: string[] }[] | undefined;

export function synonymsOf(word: string): string[] {
  groups ??= GROUPS.trim()
    .split(/\s*[|\n]\s*/)
    .map((group) => ({ words: group.split(" "), stems: group.split(" ").map(stemmer) }));
  const stem = stemmer(word);
  return groups.flatMap(({ words, stems }) =>
    stems.includes(stem) ? words.filter((_, at) => stems[at] !== stem) : [],
  );
}
