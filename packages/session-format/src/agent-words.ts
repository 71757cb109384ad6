// The words that sessions are known to use without saying what they mean: those of Baton's own tools, and of the agents
// whose sessions are already stored. A new agent adds nothing here. Its reader gives each call a `meaning`, and puts
// what its harness wrote in injected messages.

/** The tools of each kind, in lower case. */
export const TOOLS = {
  shell: ["bash", "powershell", "shell", "shell_command", "exec_command", "local_shell", "run_shell_command"],
  read: ["read", "read_file", "view"],
  write: ["write", "write_file", "create"],
  edit: ["edit", "multiedit", "replace", "str_replace"],
  /** Takes Codex's `*** Begin Patch` form. */
  patch: ["apply_patch", "patch"],
  /** Runs JavaScript that calls Codex's other tools. */
  script: ["exec"],
  list: ["ls", "list", "list_directory"],
  glob: ["glob", "find"],
  grep: ["grep", "grep_search", "rg"],
  /** Its call holds the whole todo list. */
  plan: ["todowrite", "update_plan", "write_todos", "update_todo"],
  /** Its result's `details` hold the whole todo list. */
  planInResult: ["todo", "todo_write"],
  addStep: ["taskcreate"],
  changeStep: ["taskupdate"],
  /** The user answers it. */
  question: ["askuserquestion", "request_user_input", "question", "ask", "ask_user"],
  /** The user approves a written plan. */
  proposal: ["exitplanmode", "exit_plan_mode"],
  /** A model answers it: a subagent, or a summary of a page or a search. */
  report: ["task", "agent", "subagent", "invoke_agent", "webfetch", "websearch"],
} as const;

/** The names of each argument, and of the fields of an item in `edits` or `todos`. The first that is set counts. */
export const ARGUMENTS = {
  command: ["command", "cmd"],
  /** Where a command or a patch runs. */
  folder: ["workdir", "dir_path", "cwd"],
  path: ["path", "file_path", "filePath", "absolute_path", "notebook_path"],
  firstLine: ["offset", "start_line"],
  lastLine: ["end_line"],
  lineCount: ["limit"],
  content: ["content", "file_text"],
  edits: ["edits"],
  oldText: ["oldText", "old_string", "old_text", "oldString", "old_str"],
  newText: ["newText", "new_string", "new_text", "newString", "new_str"],
  everywhere: ["replace_all", "replaceAll", "allow_multiple"],
  /** Lines that a tool of no known kind puts into the file at `path`. */
  inserted: ["new_source", "insert_text", "new_str"],
  /** A patch or a script. */
  input: ["input", "patch", "patchText"],
  pattern: ["pattern"],
  /** Which files to search. */
  glob: ["glob", "include", "include_pattern"],
  ignoreCase: ["-i", "ignoreCase"],
  todos: ["todos", "plan"],
  step: ["content", "step", "description"],
  status: ["status"],
  /** The step that an `addStep` or a `changeStep` is about. */
  stepId: ["taskId"],
  stepTitle: ["subject"],
  questions: ["questions"],
  proposal: ["plan"],
} as const;

/** Where agents keep their own memory, plans and scratch files. */
export const AGENT_NOTES = {
  anywhere: /[\\/](?:projects[\\/](?:[A-Za-z]-)?-[^\\/]*[\\/]memory|tmp[\\/]claude(?:-\d+)?)[\\/]/,
  /** A project can have such files of its own. */
  outsideProject:
    /[\\/]\.(?:claude|codex|gemini|copilot|omp[\\/]agent)[\\/](?:(?:agent-memory|memor(?:y|ies)|plans|session-state|tmp)[\\/]|(?:CLAUDE|GEMINI|AGENTS)\.md$)/,
};

/** How harnesses mark the text that they put into a conversation. */
export const HARNESS = {
  /** Elements that can stand anywhere, and can hold the user's private files. */
  privateTag:
    /system[-_]reminder|system_notification|ide_(?:selection|opened_file|diagnostics)|local-command-caveat|[a-z-]{1,40}-hook|environment_context|user_instructions|skills_instructions|INSTRUCTIONS|session_context|current_datetime/,
  /** Those of them that people and their code use too. */
  doubtfulTag: /^INSTRUCTIONS$|-hook$/,
  /** The line above such an element. */
  instructionsHeading: /# AGENTS\.md instructions[^\n]{0,400}\s{1,4}$/,
  /** The start of what an IDE puts before a prompt, and the heading that ends it. */
  ideContext:
    /^\s*# (?:Files mentioned by the user|Context from my IDE|In app browser|Selected text|Review findings|Diff comments)/,
  ideRequest: /^## My request(?: for Codex)?:\s*/m,
  /** The element that is put around a tool's output. */
  reminderTag: "system-reminder",
  /** Elements that pass on the work of the user or of a subagent. */
  workTag: /^(task-notification|teammate-message|subagent_notification|ide_selection|user_action)$/,
  /** A file that the user attached, and the user's Esc. */
  workText: /^(Contents of .+:\n|\[Request interrupted by user)/,
  /** The start of a message that only instructs the model. */
  instructions: /^(<[a-z]+[_-]|# AGENTS\.md)/,
  /** The start of the warning that follows a slash command which the harness ran itself. */
  caveat: "Caveat:",
} as const;
