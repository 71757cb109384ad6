import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Failure } from "../status.tsx";

interface Props {
  label: string;
  title: string;
  /** It holds a preview. */
  wide?: boolean;
  /** For a caller that opens it too, or decides whether Esc closes it. */
  state?: [isOpen: boolean, setOpen: (isOpen: boolean) => void];
  children: ComponentChildren;
}

/** A button, and the dialog that it opens. The content starts afresh each time. */
export function Dialog({ label, title, wide, state, children }: Props): JSX.Element {
  const own = useState(false);
  const [isOpen, setOpen] = state ?? own;
  const dialog = useRef<HTMLDialogElement>(null);
  // The browser closes it on Esc whatever the state says, so one that is to stay is opened again.
  const [closings, setClosings] = useState(0);
  useLayoutEffect(() => {
    if (isOpen) dialog.current?.showModal();
  }, [isOpen, closings]);
  // The button that had the focus may have gone with what it did.
  useEffect(() => {
    if (document.activeElement === document.body) dialog.current?.querySelector("button")?.focus();
  });
  function onClose(): void {
    setOpen(false);
    setClosings(closings + 1);
  }
  return (
    <>
      <button type="button" class="action" onClick={() => setOpen(true)}>
        {label}
      </button>
      <dialog ref={dialog} class={wide ? "wide" : undefined} aria-label={title} onClose={onClose}>
        <header>
          <h2>{title}</h2>
          <button type="button" aria-label="Close" onClick={() => dialog.current?.close()}>
            ×
          </button>
        </header>
        {isOpen && children}
      </dialog>
    </>
  );
}

/** Says what is being waited for. */
export const Busy = ({ doing }: { doing: string }): JSX.Element => (
  <p class="progress" role="status">
    <progress aria-label={doing} />
    {doing}…
  </p>
);

export interface Action<Result> {
  run(work: () => Promise<Result>): void;
  /** Forgets the result. */
  reset(): void;
  busy: boolean;
  result?: Result;
  /** To put where a failure should show. */
  failure: JSX.Element | undefined;
}

export function useAction<Result>(): Action<Result> {
  const [{ error, ...state }, setState] = useState<{ busy: boolean; result?: Result; error?: string }>({ busy: false });
  const latest = useRef<unknown>();
  function run(work: () => Promise<Result>): void {
    latest.current = work;
    setState({ busy: true });
    void work()
      .then((result) => ({ result }))
      .catch((cause: Error) => ({ error: cause.message }))
      .then((outcome) => latest.current === work && setState({ busy: false, ...outcome }));
  }
  function reset(): void {
    latest.current = undefined;
    setState({ busy: false });
  }
  return { ...state, run, reset, failure: error === undefined ? undefined : <Failure text={error} /> };
}

export function Checkbox(props: { checked: boolean; onChange(checked: boolean): void; children: string }): JSX.Element {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={({ currentTarget }) => props.onChange(currentTarget.checked)}
      />
      {props.children}
    </label>
  );
}

/** `isNew` takes the focus, since the button that led to it is gone or done with. */
export function Copyable({ text, isNew }: { text: string; isNew?: boolean }): JSX.Element {
  const [label, setLabel] = useState("Copy");
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => (isNew ? button.current?.focus() : undefined), [isNew]);
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => setLabel("Copied"),
      () => setLabel("Select it to copy"),
    );
  return (
    <div class="copyable">
      <code>{text}</code>
      <button ref={button} type="button" class="action primary" aria-live="polite" onClick={copy}>
        {label}
      </button>
    </div>
  );
}
