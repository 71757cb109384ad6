import { counted, relativePath } from "@baton/session-format";
import type { JSX } from "preact";
import type { Row, SessionFacts } from "../shapes.ts";
import { pathOf } from "./api.ts";
import { linkTo } from "./route.ts";
import { agentName, dollars, folderName, projectName } from "./wording.ts";

const BACKUP = { current: "Backed up", behind: "Backed up before its last change", none: "Not backed up" };

/** What there is to know about a session besides its conversation. */
export function Facts({ facts, home }: { facts: SessionFacts; home?: string }): JSX.Element {
  const { row, cwd, parent, children, files, cost, problemCount, place } = facts;
  const link = (other: Row): JSX.Element => (
    <a href={linkTo(pathOf(other))}>
      {other.agent === row.agent ? <bdi>{other.title || other.id}</bdi> : agentName(other.agent)}
    </a>
  );
  // The paths in a member's copy are masked, and lead nowhere on this machine.
  const fileLink = (file: string): string => linkTo("/", { file: row.isFetched ? relativePath(file, cwd) : file });
  return (
    <ul>
      <li>
        {agentName(row.agent)} in{" "}
        <a href={linkTo("/", { project: row.project && projectName(row.project, home) })}>
          <bdi>{folderName(row.project)}</bdi>
        </a>
      </li>
      {parent && (
        <li>
          {parent.agent === row.agent || row.agent === "baton" ? "Forked from" : "Handed over from"} {link(parent)}
        </li>
      )}
      {children.map((child) => (
        <li key={pathOf(child)}>
          {child.agent === row.agent || child.agent === "baton" ? "Forked to" : "Handed to"} {link(child)}
        </li>
      ))}
      {files.length > 0 && (
        <li>
          <details class="menu">
            <summary>{counted(files.length, "file")} changed</summary>
            <div>
              <p>Each leads to the sessions that changed it.</p>
              {files.map((file) => (
                <a key={file} href={fileLink(file)}>
                  <bdi>{relativePath(file, cwd)}</bdi>
                </a>
              ))}
            </div>
          </details>
        </li>
      )}
      {cost && (
        <li>
          {cost.cost === null ? "Cost unknown" : dollars(cost.cost)}
          {cost.estimated && " at API prices"}
          {cost.unpriced.length > 0 && `; no price for ${cost.unpriced.join(", ")}`}
        </li>
      )}
      <Keeping {...facts} />
      {problemCount > 0 && !facts.damage && (
        <li class="tag warning">
          {counted(problemCount, "damaged line")} in <code>{place}</code>; the rest is shown
        </li>
      )}
    </ul>
  );
}

function Keeping({ row, backup }: SessionFacts): JSX.Element {
  if (row.isFetched) return <li class="tag">A masked copy, pushed by {row.author}</li>;
  if (row.archived !== undefined) return <li class="tag">Only in an archive, stored by {row.archived}</li>;
  return <li title={backup === "current" ? undefined : "baton backup stores every session"}>{BACKUP[backup]}</li>;
}
