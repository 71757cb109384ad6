import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Failure } from "../status.tsx";

/** A button, and the dialog that it opens. The content starts afresh each time. */
export function Dialog(props: { label: string; title: string; children: ComponentChildren }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    if (isOpen) dialog.current?.showModal();
  }, [isOpen]);
  return (
    <>
      <button type="button" class="action" onClick={() => setOpen(true)}>
        {props.label}
      </button>
      <dialog ref={dialog} aria-label={props.title} onClose={() => setOpen(false)}>
        <header>
          <h2>{props.title}</h2>
          <button type="button" aria-label="Close" onClick={() => dialog.current?.close()}>
            ×
          </button>
        </header>
        {isOpen && props.children}
      </dialog>
    </>
  );
}

export interface Action<Result> {
  run(work: () => Promise<Result>): void;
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
  return { ...state, run, failure: error === undefined ? undefined : <Failure text={error} /> };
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

export function Copyable({ text }: { text: string }): JSX.Element {
  const [label, setLabel] = useState("Copy");
  const button = useRef<HTMLButtonElement>(null);
  // The button that led here is gone, and the focus with it.
  useEffect(() => button.current?.focus(), []);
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
