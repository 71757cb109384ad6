import type { Hit } from "@baton/session-catalog";
import { counted } from "@baton/session-format";
import type { JSX } from "preact";
import type { Listing, Row } from "../shapes.ts";
import { placeOf } from "./hit-link.ts";
import type { Params } from "./route.ts";
import { agentName, costName, folderName, projectName, shortNumber, when } from "./wording.ts";

const HITS_SHOWN = 2;
const ROLES: Record<string, string> = {
  user: "Prompt",
  assistant: "Reply",
  toolCall: "Call",
  toolResult: "Output",
  custom: "Subagent",
};

export interface Links<Shown extends Row> {
  session(row: Shown, place?: Params): string;
  project(folder: string): string;
}

interface ListProps<Shown extends Row> {
  rows: Shown[];
  links: Links<Shown>;
}

/** Under each project its sessions, the project with the latest of all first. A group that is not whole says so. */
export function ByProject<Shown extends Row>(
  props: ListProps<Shown> & Pick<Listing, "counts"> & { home?: string },
): JSX.Element {
  const { rows, links, home } = props;
  const counts = new Map(props.counts);
  const projects = new Map<string, Shown[]>();
  for (const row of rows) if (!projects.get(row.project)?.push(row)) projects.set(row.project, [row]);
  return (
    <div class="sessions">
      {Array.from(projects, ([project, shown]) => {
        const count = counts.get(project) ?? shown.length;
        const rest = `${shown.length} of ${counted(count, "session")} shown`;
        return (
          <section key={project}>
            <h2>
              <bdi>{folderName(project)}</bdi> <code>{projectName(project, home)}</code>
            </h2>
            <ul>
              {shown.map((row) => (
                <Session key={links.session(row)} row={row} links={links} />
              ))}
              {shown.length < count && (
                <li>
                  {project && counts.size > 1 ? (
                    <a class="more" href={links.project(project)}>
                      All {counted(count, "session")} in <bdi>{folderName(project)}</bdi>
                    </a>
                  ) : (
                    <p class="muted">{rest}</p>
                  )}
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
        <Session key={links.session(row)} row={row} links={links} withProject />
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
      <a class="session" href={links.session(row, hits[0] && placeOf(hits[0]))}>
        <bdi class={row.starred ? "title starred" : "title"}>
          {titleHit ? <Marked hit={titleHit} /> : row.title || "Untitled"}
        </bdi>
        <span class="about">
          {row.starred && <span class="unseen">starred</span>}
          {row.damaged && <span class="tag warning">damaged</span>}
          {row.hidden && <span class="tag">hidden</span>}
          {row.archived !== undefined && <span class="tag">archived</span>}
          {row.isFetched && <bdi class="tag author">{row.author}</bdi>}
          {!!row.missing?.length && <span class="tag">without {row.missing.join(", ")}</span>}
          {withProject && <bdi>{folderName(row.project)}</bdi>}
          <span class="agent">{agentName(row.agent)}</span>
          {row.amount && <span class="count cost">{costName(row.amount)}</span>}
          <span class="count">
            {row.amount ? `${shortNumber(row.amount.tokens)} tokens` : counted(row.messageCount, "message")}
          </span>
          <time dateTime={row.modified}>{when(row.modified)}</time>
        </span>
      </a>
      {hits.map((hit) => (
        <a key={hit.entryId} class="hit" href={links.session(row, placeOf(hit))}>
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
