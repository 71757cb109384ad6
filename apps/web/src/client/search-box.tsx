import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

interface Props {
  value: string;
  /** False while the results on show are those of an earlier text. */
  isAnswered?: boolean;
  onChange(text: string): void;
}

const RESULTS = ".sessions li a";

/** Takes the focus at first and on `/`. The arrow keys lead through the results, and Enter opens the first. */
export function SearchBox({ value, isAnswered = true, onChange }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [isEntered, setEntered] = useState(false);
  useEffect(() => {
    if (!isEntered || !isAnswered) return;
    setEntered(false);
    document.querySelector<HTMLElement>(RESULTS)?.click();
  }, [isEntered, isAnswered]);
  useEffect(() => {
    const box = input.current as HTMLInputElement;
    function onKey(event: KeyboardEvent): void {
      const stops: HTMLElement[] = [box, ...document.querySelectorAll<HTMLElement>(RESULTS)];
      const at = stops.indexOf(event.target as HTMLElement);
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
      if (step && at !== -1) stops[at + step]?.focus();
      else if (event.key === "/" && !(event.target instanceof HTMLInputElement)) box.focus();
      else if (event.key === "Enter" && at === 0) setEntered(true);
      else return;
      event.preventDefault();
    }
    box.focus({ preventScroll: true });
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return (
    <input
      ref={input}
      class="search"
      type="search"
      aria-label="Search sessions"
      placeholder="Search by a few words"
      autocomplete="off"
      spellcheck={false}
      value={value}
      onInput={({ currentTarget }) => {
        setEntered(false);
        onChange(currentTarget.value);
      }}
    />
  );
}
