import { existsSync } from "node:fs";
import { join } from "node:path";
import { CodingSession, loadExtensions, Models, THINKING_LEVELS } from "@baton/session-agent";
import type { ModelRef } from "@baton/session-format";
import { type Diagnostic, SessionEvents, SessionRuntime } from "@baton/session-runtime";
import { readSettings, userPath } from "@baton/session-service";
import { announceSession } from "../announce.ts";
import type { App } from "../app.ts";
import { askingApprover } from "../approval.ts";
import type { SessionOptions } from "../args/session-options.ts";
import { CliError, describeError } from "../errors.ts";
import type { Host } from "../host.ts";
import { openFirstSession } from "./first-session.ts";

/** Undefined if the user backs out of choosing a session. */
export async function startApp(host: Host, flags: SessionOptions): Promise<App | undefined> {
  // Everything that can be wrong with the flags is found before a session is opened or forked.
  const { baseUrl, contextWindow, thinking } = flags;
  if (thinking !== undefined && !THINKING_LEVELS.includes(thinking)) {
    throw new CliError(`Unknown thinking level: ${thinking}. Choose one of ${THINKING_LEVELS.join(", ")}.`);
  }
  const localServer = baseUrl ? { baseUrl, model: flags.model as string, contextWindow } : undefined;
  const models = new Models({ env: process.env, localServer });
  const model = models.local ?? (flags.model === undefined ? undefined : await models.find(flags.model));
  const events = new SessionEvents();
  const files = (flags.extension ?? []).map((file) => userPath(host, file));
  const missing = files.find((file) => !existsSync(file));
  if (missing) throw new CliError(`File not found: ${missing}`);
  const extensions = await loadExtensions({ files, folder: join(host.ownDir, "extensions"), events });
  const onDiagnostic = ({ level, message }: Diagnostic): void =>
    level === "error" ? host.ui.error(message) : host.ui.warn(message);
  extensions.diagnostics.forEach(onDiagnostic);

  const startFolder = host.cwd;
  const first = await openFirstSession(host, flags);
  if (!first) return undefined;
  const asks = host.ui.canAsk && flags.print === undefined && !flags.yes;
  const runtime = await SessionRuntime.start({
    ...first,
    store: host.store,
    events,
    onDiagnostic,
    overrides: { model, thinkingLevel: thinking },
    async factory({ log, cwd }) {
      const remembered = rememberedDefaults(host);
      const defaults = { model: model ?? remembered.model, thinkingLevel: thinking ?? remembered.thinkingLevel };
      const options = { log, cwd, env: process.env, models, extensions, defaults, allowedTools: flags.tools };
      const approve = asks ? askingApprover(host, () => void session.abort()) : undefined;
      // Extensions and share handlers are loaded from the agent folder.
      const limits = { approve, project: startFolder, guarded: [host.agentDir] };
      const session: CodingSession = await CodingSession.create({ ...options, ...limits });
      return { session, services: { models, extensions } };
    },
  });
  // The same object, so that the callbacks above follow when the terminal UI replaces `ui`.
  const app: App = Object.assign(host, { runtime, quitting: false });
  announceSession(app);
  return app;
}

function rememberedDefaults(host: Host): { model?: ModelRef; thinkingLevel?: string } {
  try {
    const { defaultModel = "", defaultThinkingLevel } = readSettings(host);
    const [, provider, modelId] = /^([^/]+)\/(.+)$/.exec(defaultModel) ?? [];
    return { model: provider && modelId ? { provider, modelId } : undefined, thinkingLevel: defaultThinkingLevel };
  } catch (error) {
    host.ui.warn(describeError(error));
    return {};
  }
}
