import type { AgentAdapter } from "./adapter.ts";
import { claudeCode } from "./claude-code/adapter.ts";
import { cline } from "./cline/adapter.ts";
import { codex } from "./codex/adapter.ts";
import { copilot } from "./copilot/adapter.ts";
import { cowork } from "./cowork/adapter.ts";
import { cursor } from "./cursor/adapter.ts";
import { gemini } from "./gemini/adapter.ts";
import { kilo } from "./kilo/adapter.ts";
import { baton, pi } from "./native/adapter.ts";
import { omp } from "./omp/adapter.ts";
import { openclaw } from "./openclaw/adapter.ts";
import { opencode } from "./opencode/adapter.ts";
import { qwen } from "./qwen/adapter.ts";
import { vscode } from "./vscode/adapter.ts";

/** The agents that Baton knows. Where two share a folder or a form of locator, the earlier one has it. */
export const AGENTS: readonly AgentAdapter[] = [
  baton,
  pi,
  omp,
  claudeCode,
  codex,
  kilo,
  opencode,
  gemini,
  copilot,
  cursor,
  vscode,
  cline,
  qwen,
  openclaw,
  cowork,
];
