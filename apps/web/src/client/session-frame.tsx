import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { pageAt } from "./api.ts";
import { type OnPageMessage, PageFrame, tell } from "./page-frame.tsx";
import { remember } from "./route.ts";

/** The exported page. When `version` changes it is handed a newer copy, and takes in what differs where it stands. */
export function SessionFrame(props: { url: string; fragment: string; version: string }): JSX.Element {
  const { url, fragment, version } = props;
  const [shown, setShown] = useState(version);
  /** The frame, while it is ready for a copy. */
  const [idle, setIdle] = useState<HTMLIFrameElement>();

  // A copy that is on its way is left to arrive, or a session that grows fast would never show.
  useEffect(() => {
    if (!idle || version === shown) return;
    setIdle(undefined);
    void pageAt(url)
      .then((page) => tell(idle, { baton: "page", page }))
      // The screen hears of a server that has stopped, or a file that has gone, from its own questions.
      .catch(() => {})
      .then(() => {
        setShown(version);
        setIdle(idle);
      });
  }, [url, version, shown, idle]);

  const onMessage: OnPageMessage = ({ baton, view }, frame) => {
    if (baton === "view") remember("view", view);
    if (baton !== "ready") return;
    if (history.state?.view) tell(frame, { baton: "view", view: history.state.view });
    if (!document.querySelector("dialog[open]")) frame.focus();
    setIdle(frame);
  };
  return <PageFrame title="Transcript" url={`${url}&live${fragment}`} onMessage={onMessage} />;
}
