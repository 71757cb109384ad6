import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Choices } from "../shapes.ts";
import { linkTo, type Params } from "./route.ts";
import { useAnswer } from "./use-answer.ts";
import { agentName, projectName } from "./wording.ts";

/** The filters of `baton list`, by their names in the address. */
const LABELS = {
  source: "Agent",
  marked: "Marked",
  project: "Project",
  since: "Since",
  until: "Until",
  model: "Model",
  gitBranch: "Git branch",
  pr: "Pull request",
  file: "Changed file",
};
type Name = keyof typeof LABELS;
const TYPED: Name[] = ["project", "since", "until", "model", "gitBranch", "pr", "file"];

export const filtersIn = (params: Params): Params =>
  Object.fromEntries(Object.entries(params).filter(([name, value]) => Object.hasOwn(LABELS, name) && value));

export interface ScreenProps {
  params: Params;
  choices: Choices | undefined;
  onChange(params: Params): void;
}

export function Filters(props: ScreenProps): JSX.Element {
  const { params, choices, onChange } = props;
  // The fields are not needed for the first screen.
  const [wasOpened, setWasOpened] = useState(false);
  const choose = (name: Name, none: string, values: string[], labelOf: (value: string) => string): JSX.Element => (
    <label>
      {LABELS[name]}
      <select value={params[name] ?? ""} onChange={({ currentTarget }) => onChange({ [name]: currentTarget.value })}>
        <option value="">{none}</option>
        {values.map((value) => (
          <option key={value} value={value}>
            {labelOf(value)}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <div class="filters">
      <details onToggle={() => setWasOpened(true)}>
        <summary>Filters</summary>
        {wasOpened && (
          <div class="fields">
            {choose("source", "Every agent", choices?.agents ?? [], agentName)}
            {choose("marked", "Marked or not", ["starred", "hidden"], (mark) => `Only ${mark}`)}
            {TYPED.map((name) => (
              <Field key={name} name={name} {...props} />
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
          onClick={({ currentTarget }) => {
            currentTarget.parentElement?.querySelector("summary")?.focus();
            onChange({ [name]: "" });
          }}
        >
          {LABELS[name as Name]}: <bdi>{name === "source" ? agentName(value) : value}</bdi>{" "}
          <span aria-hidden="true">×</span>
        </button>
      ))}
    </div>
  );
}

/** A filter that is typed, or picked from the values that the other filters leave. */
function Field({ name, params, choices, onChange }: ScreenProps & { name: Name }): JSX.Element {
  const [hasFocus, setFocus] = useState(false);
  // Half a time is no time, so it counts only once it is entered.
  const [draft, setDraft] = useState<string>();
  const isTime = name === "since" || name === "until";
  const question = linkTo(`/choices/${isTime ? "month" : name}`, filtersIn(params)).slice(1);
  const values = useAnswer<string[]>(hasFocus ? question : undefined).answer ?? [];
  function enter(value: string): void {
    setDraft(undefined);
    onChange({ [name]: value });
  }
  return (
    <label>
      {LABELS[name]}
      <input
        list={`${name}-values`}
        autocomplete="off"
        spellcheck={false}
        placeholder={isTime ? "2026-03-01 or 7d" : undefined}
        value={draft ?? params[name] ?? ""}
        onFocus={() => setFocus(true)}
        onBlur={() => setFocus(false)}
        onInput={({ currentTarget }) => (isTime ? setDraft : enter)(currentTarget.value)}
        onChange={({ currentTarget }) => isTime && enter(currentTarget.value)}
      />
      <datalist id={`${name}-values`}>
        {values.map((value) => (
          <option key={value} value={name === "project" ? projectName(value, choices?.home) : value} />
        ))}
      </datalist>
    </label>
  );
}
