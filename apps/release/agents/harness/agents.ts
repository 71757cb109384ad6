export type Agent = "claude-code" | "codex" | "pi" | "omp" | "opencode" | "opencode2" | "gemini" | "copilot";

/** What Baton calls the agent. */
export const sourceOf = (agent: Agent): string => (agent === "opencode2" ? "opencode" : agent);

export const KEY = "made-up-key-for-the-mock";
const MODEL = "claude-sonnet-4-6";

/** The command for one prompt with no questions asked: in a new session, or in the one with this id. */
export const PROMPT_COMMANDS: Record<Agent, (text: string, id?: string) => string[]> = {
  "claude-code": (text, id) => ["claude", "-p", text, ...option("--resume", id), "--allowedTools", "Bash,Edit,Write"],
  codex: (text, id) => ["codex", "exec", "--skip-git-repo-check", ...option("resume", id), text],
  // pi's command needs Node 22 or bun.
  pi: (text, id) => ["bun", "run", "--bun", "pi", ...option("--session", id), "-p", text],
  omp: (text, id) => ["omp", ...option("--resume", id), "-p", text],
  opencode: (text, id) => ["opencode", "run", "--pure", ...option("--session", id), text],
  opencode2: (text, id) => ["opencode2", "run", "--standalone", ...option("--session", id), text],
  copilot: (text, id) => ["copilot", "--allow-all-tools", ...option("--resume", id), "-p", text],
  gemini: (text, id) => ["gemini", "--yolo", ...option("--resume", id), "-p", text],
};

const option = (name: string, value: string | undefined): string[] => (value ? [name, value] : []);

/** What points every agent at the mock, and turns off what else it would fetch. */
export function environment(url: string): Record<string, string> {
  return {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    COPILOT_AUTO_UPDATE: "false",
    COPILOT_MODEL: MODEL,
    COPILOT_OFFLINE: "true",
    COPILOT_PROVIDER_API_KEY: KEY,
    COPILOT_PROVIDER_BASE_URL: url,
    COPILOT_PROVIDER_TYPE: "anthropic",
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: KEY,
    GEMINI_CLI_NO_RELAUNCH: "true",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    PI_OFFLINE: "1",
    // opencode fetches a package as it starts, and would otherwise keep trying for a minute.
    npm_config_offline: "true",
  };
}

/** Each agent's settings, by path under HOME: those of a user who has been through its first start. */
export function settingsFiles(url: string, project: string): Record<string, object | string> {
  return {
    ".claude.json": {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [KEY.slice(-20)] },
      projects: { [project]: { hasTrustDialogAccepted: true } },
    },
    ".codex/config.toml": `model_provider = "mock"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
# On a busy machine a server needs more than the second after which Codex goes on without its tools.
mcp_optional_startup_grace_ms = 30000
[analytics]
enabled = false
[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
wire_api = "responses"
[projects."${project}"]
trust_level = "trusted"
`,
    ".pi/agent/models.json": { providers: { anthropic: { baseUrl: url } } },
    ".pi/agent/settings.json": { defaultProvider: "anthropic", defaultModel: MODEL },
    ".omp/agent/models.yml": { providers: { anthropic: { baseUrl: url } } },
    ".omp/agent/config.yml": { modelRoles: { default: `anthropic/${MODEL}` } },
    ".config/opencode/opencode.json": {
      model: `anthropic/${MODEL}`,
      provider: { anthropic: { options: { baseURL: `${url}/v1` } } },
    },
    ".gemini/settings.json": {
      model: { name: "gemini-3-flash-preview" },
      general: { enableAutoUpdate: false },
      privacy: { usageStatisticsEnabled: false },
      security: { auth: { selectedType: "gemini-api-key" }, folderTrust: { enabled: false } },
    },
  };
}
