import type { JSX, Ref } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { remember } from "./route.ts";

/** A session's page. Without `allow-same-origin`, nothing in a transcript can reach the app or its token. */
export function PageFrame(props: { title: string; url: string; frame?: Ref<HTMLIFrameElement> }): JSX.Element {
  return (
    <iframe
      ref={props.frame}
      title={props.title}
      sandbox="allow-scripts allow-downloads allow-modals allow-popups allow-popups-to-escape-sandbox"
      allow="clipboard-write *"
      src={props.url}
    />
  );
}

/** The exported page. When `version` changes it is handed a newer copy, and takes in what differs where it stands. */
export function SessionFrame(props: { url: string; fragment: string; version: string }): JSX.Element {
  const { url, fragment, version } = props;
  const frame = useRef<HTMLIFrameElement>(null);
  const [shown, setShown] = useState(version);
  const [isIdle, setIdle] = useState(false);
  const tell = (message: object): void => frame.current?.contentWindow?.postMessage(message, "*");

  // A copy that is on its way is left to arrive, or a session that grows fast would never show.
  useEffect(() => {
    if (!isIdle || version === shown) return;
    setIdle(false);
    void fetch(url)
      .then(async (response) => response.ok && tell({ baton: "page", page: await response.text() }))
      // The screen hears of a server that has stopped, or a file that has gone, from its own questions.
      .catch(() => {})
      .then(() => {
        setShown(version);
        setIdle(true);
      });
  }, [url, version, shown, isIdle]);

  useEffect(() => {
    function onMessage({ source, data }: MessageEvent): void {
      if (source !== frame.current?.contentWindow) return;
      if (data?.baton === "view") remember("view", data.view);
      if (data?.baton !== "ready") return;
      if (history.state?.view) tell({ baton: "view", view: history.state.view });
      if (!document.querySelector("dialog[open]")) frame.current?.focus();
      setIdle(true);
    }
    addEventListener("message", onMessage);
    return () => removeEventListener("message", onMessage);
  }, []);

  return <PageFrame title="Transcript" url={url + fragment} frame={frame} />;
}
