import type { Hit } from "@baton/session-catalog";
import { counted } from "@baton/session-format";
import type { JSX } from "preact";
import type { Row } from "../shapes.ts";
import { agentName, folderName, inside, when } from "./wording.ts";

const SHOWN_OF_A_PROJECT = 6;
const HITS_SHOWN = 2;
const ROLES: Record<string, string> = {
  user: "Prompt",
  assistant: "Reply",
  toolCall: "Call",
  toolResult: "Output",
  custom: "Subagent",
};

export interface Links<Shown extends Row> {
  session(row: Shown, entryId?: string): string;
  project(folder: string): string;
}

interface ListProps<Shown extends Row> {
  rows: Shown[];
  links: Links<Shown>;
}

/** Under each project its latest sessions, the project with the latest of all first. `whole` leaves none out. */
export function ByProject<Shown extends Row>(props: ListProps<Shown> & { home?: string; whole: boolean }): JSX.Element {
  const { rows, links, home = "", whole } = props;
  const projects = new Map<string, Shown[]>();
  for (const row of rows) if (!projects.get(row.project)?.push(row)) projects.set(row.project, [row]);
  return (
    <div class="sessions">
      {Array.from(projects, ([project, all]) => {
        const shown = whole || projects.size === 1 || !project ? all : all.slice(0, SHOWN_OF_A_PROJECT);
        return (
          <section key={project}>
            <h2>
              <bdi>{folderName(project)}</bdi> <code>{inside(home, project, "~/")}</code>
            </h2>
            <ul>
              {shown.map((row) => (
                <Session key={`${row.agent} ${row.id}`} row={row} links={links} />
              ))}
              {shown.length < all.length && (
                <li>
                  <a class="more" href={links.project(project)}>
                    More in <bdi>{folderName(project)}</bdi>
                  </a>
                </li>
              )}
            </ul>
          </section>
        );
      })}
    </div>
  );
}

export function Ranked<Shown extends Row>({ rows, links }: ListProps<Shown>): JSX.Element {
  return (
    <ul class="sessions ranked">
      {rows.map((row) => (
        <Session key={`${row.agent} ${row.id}`} row={row} links={links} withProject />
      ))}
    </ul>
  );
}

function Session<Shown extends Row>(props: { row: Shown; links: Links<Shown>; withProject?: boolean }): JSX.Element {
  const { row, links, withProject } = props;
  const hits = row.hits?.filter(({ role }) => role !== "title").slice(0, HITS_SHOWN) ?? [];
  const titleHit = row.hits?.find(({ role }) => role === "title");
  return (
    <li>
      <a class="session" href={links.session(row, hits[0]?.entryId)}>
        <bdi class="title">{titleHit ? <Marked hit={titleHit} /> : row.title || "Untitled"}</bdi>
        <span class="about">
          {row.damaged && <span class="tag warning">damaged</span>}
          {!!row.missing?.length && <span class="tag">without {row.missing.join(", ")}</span>}
          {withProject && <bdi>{folderName(row.project)}</bdi>}
          <span class="agent">{agentName(row.agent)}</span>
          <span class="count">{counted(row.messageCount, "message")}</span>
          <time dateTime={row.modified}>{when(row.modified)}</time>
        </span>
      </a>
      {hits.map((hit) => (
        <a key={hit.entryId} class="hit" href={links.session(row, hit.entryId)}>
          <span class="role">{ROLES[hit.role] ?? "Note"}</span>
          <bdi>
            <Marked hit={hit} />
          </bdi>
        </a>
      ))}
    </li>
  );
}

function Marked({ hit: { snippet, marks } }: { hit: Hit }): JSX.Element {
  return (
    <>
      {marks.map(([start, end], at) => [
        snippet.slice(marks[at - 1]?.[1] ?? 0, start),
        <mark key={start}>{snippet.slice(start, end)}</mark>,
      ])}
      {snippet.slice(marks.at(-1)?.[1] ?? 0)}
    </>
  );
}
