import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { applyTheme } from "./theme.ts";

export type OnPageMessage = (message: { baton?: string; view?: unknown }, frame: HTMLIFrameElement) => void;

export const tell = (frame: HTMLIFrameElement, message: object): void => frame.contentWindow?.postMessage(message, "*");

/** A session's page. Without `allow-same-origin`, nothing in a transcript can reach the app or its token. */
export function PageFrame({
  title,
  url,
  onMessage,
}: {
  title: string;
  url: string;
  onMessage?: OnPageMessage;
}): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  useLayoutEffect(() => {
    const element = frame.current as HTMLIFrameElement;
    function hear({ source, data }: MessageEvent): void {
      if (source !== element.contentWindow || !data) return;
      if (data.baton === "theme") applyTheme(data.theme);
      if (data.baton === "escape") element.closest("dialog")?.close();
      if (data.baton === "ready" && applyTheme()) tell(element, { baton: "theme", theme: applyTheme() });
      onMessage?.(data, element);
    }
    addEventListener("message", hear);
    return () => removeEventListener("message", hear);
  }, [onMessage]);
  return (
    <iframe
      ref={frame}
      title={title}
      sandbox="allow-scripts allow-downloads allow-modals allow-popups allow-popups-to-escape-sandbox"
      allow="clipboard-write *"
      src={url}
    />
  );
}
