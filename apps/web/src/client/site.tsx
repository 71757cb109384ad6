import { counted } from "@baton/session-format";
import { type JSX, render } from "preact";
import { useMemo } from "preact/hooks";
import { firstOfEach } from "../first-of-each.ts";
import type { SiteSession } from "../shapes.ts";
import { fragmentOf } from "./hit-link.ts";
import { linkTo, usePlaceMemory, useRoute } from "./route.ts";
import { SearchBox } from "./search-box.tsx";
import { ByProject, type Links, Ranked } from "./session-list.tsx";
import { searchSite } from "./site-search.ts";
import { Failure } from "./status.tsx";

const RESULTS_SHOWN = 100;

const links: Links<SiteSession> = {
  session: ({ page }, place = {}) => page + fragmentOf(place),
  project: (project) => linkTo("/", { project }),
};

function Site({ sessions }: { sessions: SiteSession[] }): JSX.Element {
  const [{ params }, onChange] = useRoute();
  const { project, q = "" } = params;
  const rows = useMemo(() => {
    const chosen = sessions.filter((session) => !project || session.project === project);
    return q.trim() ? searchSite(chosen, q) : chosen;
  }, [sessions, project, q]);
  usePlaceMemory(true);
  return (
    <main class="column">
      <h1>Sessions</h1>
      <SearchBox value={q} onChange={(text) => onChange({ q: text })} />
      <p class="summary" role="status">
        {rows.length > 0 ? counted(rows.length, "session") : "No session matches."}{" "}
        {project && <a href="#/">Every project</a>}
      </p>
      {q.trim() ? (
        <Ranked rows={rows.slice(0, RESULTS_SHOWN)} links={links} />
      ) : (
        <ByProject {...firstOfEach(rows, false)} links={links} />
      )}
    </main>
  );
}

// A page on file:// may load a script, but may fetch nothing.
const root = document.getElementById("app") as HTMLElement;
const data = Object.assign(document.createElement("script"), { src: "sessions.js" });
data.onload = () => render(<Site sessions={Reflect.get(window, "batonSessions")} />, root);
data.onerror = () => render(<Failure text="sessions.js is missing. Keep the site's files together." />, root);
document.head.append(data);
