import { WORD_START } from "../rules/hit.ts";

const SLASH = String.raw`(?:\\{0,4}/|\\{1,4}|%2F|%5C)`;
const NAME_END = String.raw`(?![\p{L}\p{N}_]|[.-][\p{L}\p{N}])`;
const HOME_IN_PATH =
  /^(?:(?:\/mnt\/[a-z])?\/Users|(?:\/var)?\/home|[A-Za-z]:[\\/]Users)[\\/](?!Shared\b|Public\b)[^\\/]+/;
/** Logins that name nobody, and are also ordinary folder names. */
const COMMON_LOGIN =
  /^(?:.{1,2}|root|home|users?|admin|app|dev|node|code|test|work|data|build|runner|ubuntu|debian|vscode|docker|git|www|tmp|shared|public|linuxbrew)$/i;

/** Anyone's home folder, at the start of a path that goes on into it. */
const ANY_HOME =
  /(?<=(?:^|[\s"'`=(,:]|\\[nt]|file:\/\/)(?:(?:\/mnt\/[a-z]|\/[A-Za-z])?\/Users|(?:\/var)?\/home|[A-Za-z]:[\\/]{1,2}Users)[\\/]{1,2})[\p{L}\d][\p{L}\d._-]{0,40}(?=[\\/])/gu;

const escaped = (name: string): string => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** The home folder that a session's folder lies in. It need not be this machine's. */
export function homeAround(cwd: string): string[] {
  return HOME_IN_PATH.exec(cwd)?.slice(0, 1) ?? [];
}

/** A function that shows each path of the home folder as `~`, however it is written, and its login in other paths as `[user]`. */
export function homeShortener(homes: readonly string[]): (text: string) => string {
  // The longest first, since one may end with another, as `/var/home/me` does with `/home/me`.
  const paths = [...new Set(homes)].sort((a, b) => b.length - a.length);
  const logins = new Set(paths.flatMap(homeAround).map((home) => home.split(/[\\/]/).at(-1) as string));
  const steps = [
    ...paths.map(pathShortener),
    ...[...logins].filter((login) => !COMMON_LOGIN.test(login)).map(loginHider),
    hideOtherLogins,
  ];
  return (text) => steps.reduce((shortened, step) => step(shortened), text);
}

/** A session also quotes other machines, in a stack trace or over ssh. */
function hideOtherLogins(text: string): string {
  if (!/(?:home|Users)[\\/]/.test(text)) return text;
  return text.replace(ANY_HOME, (login) => (COMMON_LOGIN.test(login) ? login : "[user]"));
}

function pathShortener(home: string): (text: string) => string {
  const names = home.split(/[\\/]/).filter(Boolean);
  if (names.length === 0) return (text) => text;
  const hasDrive = /^[A-Za-z]:/.test(home);
  // A home like `/root` is also an ordinary folder name, so it counts only at the start of a path.
  const start = names.length === 1 ? `${WORD_START}(?<![.~_)}\\]*<-])` : "";
  const path = `${start}${hasDrive ? "" : SLASH}${names.map(escaped).join(SLASH)}${NAME_END}`;
  // Agents name a project's folder after its path, with dashes for slashes.
  const withDashes = names.join("-").replace(/[^A-Za-z0-9]/g, "[^A-Za-z0-9/]");
  const dashed = `${hasDrive ? "" : "(?<=-)"}${withDashes}(?![\\p{L}\\p{N}])`;
  const pattern = names.length === 1 ? new RegExp(path, "gu") : new RegExp(`${path}|${dashed}`, "giu");
  return replacer(names.at(-1) as string, pattern, "~");
}

function loginHider(login: string): (text: string) => string {
  const name = escaped(login);
  // In a path from the root or a drive; `github.com/jane/app` is an address, and `src/jane` the project's own.
  const inPath = String.raw`(?<=(?:^|[\s"'\x60=(,]|file://|\b[A-Z]:|\w:(?!//))(?:[\\/]{1,2}[\w.@~-]{1,60}){1,8}(?:[\\/]{1,2}|[_.-])${name})`;
  return replacer(login, new RegExp(`${name}(?!\\.?[\\p{L}\\p{N}])(?:${inPath}|(?<=~${name}))`, "giu"), "[user]");
}

/** Most texts do not hold the name at all, and a plain search tells that quickly. */
function replacer(name: string, pattern: RegExp, replacement: string): (text: string) => string {
  const hint = new RegExp(/[A-Za-z\d]+/.exec(name)?.[0] ?? "", "i");
  return (text) => (hint.test(text) ? text.replace(pattern, replacement) : text);
}
