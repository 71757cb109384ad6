// Draws docs/images/home.svg: the real home screen, in tmux, over sessions that are made up here.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { buildCli, cli, install, root } from "./workspace.mjs";

const [COLUMNS, ROWS] = [96, 21];
const CELL = { width: 8.4, height: 19, margin: 16 };
const COLOURS = { 31: "#ff7b72", 32: "#7ee787", 33: "#e3b341", 36: "#56d4dd", 39: "#e6edf3" };

/** The agent, the age in hours, and the prompts and replies in turn. */
const SESSIONS = [
  [
    "claude-code",
    3,
    "Fix the double charge at checkout",
    "The payment client sends the request again after a timeout, and the provider takes it for a new one.",
    "Can we make that safe?",
    "Yes. Each order now has one idempotency key, and a retry sends the same key. The 14 payment tests pass.",
  ],
  ["codex", 7, "Add backoff to the webhook worker", "It waits 1, 2 and 4 seconds before each retry, then gives up."],
  ["claude-code", 30, "Why is the login test flaky?", "It sleeps for 200 ms, and CI hides that with a retry."],
  ["pi", 55, "Move the cart to server-side sessions", "A failed write gets one retry, and then keeps the old cart."],
  ["codex", 100, "Review the refund endpoint against main", "One finding: a retry can refund an order twice."],
  ["claude-code", 220, "Speed up the product search", "The index is rebuilt at night, with a retry if it is locked."],
  ["pi", 400, "Upgrade the mail library", "Its retry option has a new name; nothing else changed for us."],
  ["codex", 900, "Import last year's orders from CSV", "Rows that fail are kept in a file for a later retry."],
  ["claude-code", 50, "Write the release notes", "They are in CHANGELOG.md."],
];

/** A path under HOME and the records, as each agent stores a session. */
const FORMATS = {
  "claude-code": (id, cwd, timestamp, turns) => [
    `.claude/projects/shop/${id}.jsonl`,
    turns.map(({ role, text }, at) => {
      const message = { id: `${id}-${at}`, role, content: text };
      return {
        parentUuid: at ? `u${at - 1}` : null,
        uuid: `u${at}`,
        sessionId: id,
        cwd,
        timestamp,
        type: role,
        message,
      };
    }),
  ],
  codex: (id, cwd, timestamp, turns) => [
    `.codex/sessions/2026/01/01/rollout-2026-01-01T00-00-00-${id}.jsonl`,
    [
      { timestamp, type: "session_meta", payload: { id, cwd, timestamp } },
      ...turns.map(({ role, text }) => {
        const content = [{ type: role === "user" ? "input_text" : "output_text", text }];
        return { timestamp, type: "response_item", payload: { type: "message", role, content } };
      }),
    ],
  ],
  pi: (id, cwd, timestamp, turns) => [
    `.pi/agent/sessions/shop/${id}.jsonl`,
    [
      { type: "session", version: 3, id, cwd, timestamp },
      ...turns.map(({ role, text }, at) => {
        const message = { role, content: [{ type: "text", text }] };
        return { type: "message", id: `e${at}`, parentId: at ? `e${at - 1}` : null, timestamp, message };
      }),
    ],
  ],
};

install();
buildCli();
const home = realpathSync(mkdtempSync(join(tmpdir(), "baton-picture-")));
try {
  writeFileSync(join(root, "docs/images/home.svg"), asSvg(await capture()));
} finally {
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}

async function capture() {
  const cwd = join(home, "shop");
  mkdirSync(cwd);
  for (const [agent, hours, ...texts] of SESSIONS) {
    const id = createHash("sha256").update(texts[0]).digest("hex").slice(0, 16);
    const turns = texts.map((text, at) => ({ role: at % 2 ? "assistant" : "user", text }));
    const [path, records] = FORMATS[agent](id, cwd, new Date(Date.now() - hours * 3_600_000).toISOString(), turns);
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  }
  const options = { cwd, env: { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8" }, encoding: "utf8" };
  execFileSync(process.execPath, [cli, "star", SESSIONS[0][2]], options);
  writeFileSync(join(home, ".tmux.conf"), "set -g status off\n");
  const tmux = (...words) => execFileSync("tmux", ["-u", "-S", join(home, "socket"), ...words], options);
  const waitFor = async (pattern) => {
    for (let tries = 0; !pattern.test(tmux("capture-pane", "-p")); tries++) {
      if (tries > 100) throw new Error(`The screen never showed ${pattern}:\n${tmux("capture-pane", "-p")}`);
      await sleep(100);
    }
  };
  tmux("new", "-d", "-x", `${COLUMNS}`, "-y", `${ROWS}`, process.execPath, cli);
  try {
    await waitFor(/New session/);
    tmux("send-keys", "-l", "retry");
    await waitFor(/Match:.*❯/s);
    while (!tmux("capture-pane", "-p").includes("→ ★")) {
      tmux("send-keys", "Down");
      await sleep(200);
    }
    await waitFor(/❯ Can we/);
    return tmux("capture-pane", "-p", "-e");
  } finally {
    tmux("kill-server");
  }
}

/** Each word is placed at its column, so that the picture holds in any monospace font. */
function asSvg(screen) {
  const style = { colour: 39, bold: false, dim: false };
  const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const at = (column) => (CELL.margin + column * CELL.width).toFixed(1);
  const shapes = screen.split("\n").flatMap((line, row) => {
    const y = CELL.margin + (row + 0.75) * CELL.height;
    let column = 0;
    // biome-ignore lint/suspicious/noControlCharactersInRegex: tmux gives the styles as escape sequences
    return Array.from(line.matchAll(/\x1b\[([\d;]*)m|[^\x1b ]+| +/g)).flatMap(([text, codes]) => {
      for (const code of codes?.split(";").map(Number) ?? []) {
        if (code === 0 || code === 22) Object.assign(style, { bold: false, dim: false }, code === 0 && { colour: 39 });
        else if (code === 1 || code === 2) style[code === 1 ? "bold" : "dim"] = true;
        else if (code in COLOURS) style.colour = code;
      }
      if (codes !== undefined) return [];
      const start = column;
      column += text.length;
      if (!text.trim()) return [];
      if (text.startsWith("─")) return `<path d="M${at(start)} ${y - 4}H${at(column)}" stroke="#3d444d"/>`;
      const look = `fill="${style.dim ? "#9198a1" : COLOURS[style.colour]}"${style.bold ? ' font-weight="bold"' : ""}`;
      return `<text x="${at(start)}" y="${y}" ${look}>${escaped(text)}</text>`;
    });
  });
  const [width, height] = [Math.ceil(COLUMNS * CELL.width), ROWS * CELL.height].map((size) => size + 2 * CELL.margin);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Menlo, 'DejaVu Sans Mono', 'Liberation Mono', 'Courier New', monospace" font-size="14">
<title>Baton's home screen</title>
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
${shapes.join("\n")}
</svg>
`;
}
