import { useEffect, useState } from "preact/hooks";

// The whole place is in the address's fragment, so Back, a reload and a new tab all keep it.

export type Params = Record<string, string | undefined>;

export interface Route {
  path: string;
  params: Params;
}

export function linkTo(path: string, params: Params = {}): string {
  const query = new URLSearchParams(Object.entries(params).filter((pair): pair is [string, string] => !!pair[1]));
  return `#${path}${query.size > 0 ? `?${query}` : ""}`;
}

function currentRoute(): Route {
  const [, path, query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { path: path || "/", params: Object.fromEntries(new URLSearchParams(query)) };
}

/** The route, and a way to change its parameters without adding a step to the history. */
export function useRoute(): [Route, (params: Params) => void] {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = (): void => setRoute(currentRoute());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const change = (params: Params): void => {
    const now = currentRoute();
    history.replaceState(null, "", linkTo(now.path, { ...now.params, ...params }));
    setRoute(currentRoute());
  };
  return [route, change];
}

export function remember(name: string, value: unknown): void {
  history.replaceState({ ...history.state, [name]: value }, "");
}

/**
 * Returns to where the reader was in this step of the history, and to the link by which they left, once there is
 * something to scroll through.
 */
export function usePlaceMemory(ready: boolean): void {
  useEffect(() => {
    if (!ready) return undefined;
    const { scroll = 0, left } = history.state ?? {};
    const link = linksTo(left?.href)[left?.nth];
    link?.closest("details")?.setAttribute("open", "");
    link?.focus({ preventScroll: true });
    history.scrollRestoration = "manual";
    scrollTo(0, scroll);
    const { hash } = location;
    function save({ type, target }: Event): void {
      if (location.hash !== hash) return;
      remember("scroll", scrollY);
      const taken = (target as Element).closest?.("a");
      if (type === "click") remember("left", taken && { href: taken.href, nth: linksTo(taken.href).indexOf(taken) });
    }
    const events = ["scrollend", "click", "beforeunload"];
    for (const type of events) addEventListener(type, save);
    return () => {
      for (const type of events) removeEventListener(type, save);
    };
  }, [ready]);
}

const linksTo = (href?: string): HTMLAnchorElement[] =>
  [...document.querySelectorAll("a")].filter((link) => link.href === href);
