import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Params } from "./route.ts";
import { agentName } from "./wording.ts";

/** The filters of `baton list`, by their names in the address. */
const FIELDS = [
  { name: "project", label: "Project" },
  { name: "since", label: "Since", type: "date" },
  { name: "until", label: "Until", type: "date" },
  { name: "model", label: "Model" },
  { name: "gitBranch", label: "Git branch" },
  { name: "pr", label: "Pull request", type: "number" },
  { name: "file", label: "Changed file" },
];
const NAMES = ["source", ...FIELDS.map(({ name }) => name)];

export const filtersIn = (params: Params): Params =>
  Object.fromEntries(NAMES.filter((name) => params[name]).map((name) => [name, params[name]]));

export function Filters(props: { params: Params; agents: string[]; onChange(params: Params): void }): JSX.Element {
  const { params, agents, onChange } = props;
  // Date fields are slow to make, and would hold up the first screen.
  const [wasOpened, setWasOpened] = useState(false);
  const labelOf = (name: string): string => FIELDS.find((field) => field.name === name)?.label ?? "Agent";
  return (
    <div class="filters">
      <details onToggle={() => setWasOpened(true)}>
        <summary>Filters</summary>
        {wasOpened && (
          <div class="fields">
            <label>
              Agent
              <select
                value={params.source ?? ""}
                onChange={({ currentTarget }) => onChange({ source: currentTarget.value })}
              >
                <option value="">Every agent</option>
                {agents.map((agent) => (
                  <option key={agent} value={agent}>
                    {agentName(agent)}
                  </option>
                ))}
              </select>
            </label>
            {FIELDS.map(({ name, label, type = "text" }) => (
              <label key={name}>
                {label}
                <input
                  type={type}
                  value={params[name] ?? ""}
                  onInput={({ currentTarget }) => onChange({ [name]: currentTarget.value })}
                />
              </label>
            ))}
          </div>
        )}
      </details>
      {Object.entries(filtersIn(params)).map(([name, value = ""]) => (
        <button
          key={name}
          type="button"
          class="chip"
          title="Remove this filter"
          onClick={() => onChange({ [name]: "" })}
        >
          {labelOf(name)}: <bdi>{name === "source" ? agentName(value) : value}</bdi> <span aria-hidden="true">×</span>
        </button>
      ))}
    </div>
  );
}
