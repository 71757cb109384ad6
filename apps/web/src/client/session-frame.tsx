import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { remember } from "./route.ts";

/** Without `allow-same-origin`, nothing in a transcript can reach the app or its token. */
const SANDBOX = "allow-scripts allow-downloads allow-modals allow-popups allow-popups-to-escape-sandbox";

/**
 * The exported page. When `stamp` changes, a newer copy loads out of sight, is given the reader's view, and only then
 * takes the place of the older one.
 */
export function SessionFrame({ url, stamp, at }: { url: string; stamp: string; at?: string }): JSX.Element {
  const [shown, setShown] = useState(stamp);
  const [loading, setLoading] = useState<string>();
  const holder = useRef<HTMLDivElement>(null);

  // A copy that is loading is left to finish, or a session that grows fast would never show.
  useEffect(() => {
    if (!loading && stamp !== shown) setLoading(stamp);
  }, [stamp, shown, loading]);

  useEffect(() => {
    function onMessage({ source, data }: MessageEvent): void {
      const frames = [...(holder.current?.querySelectorAll("iframe") ?? [])];
      const frame = frames.find(({ contentWindow }) => contentWindow === source);
      const isNewer = frame !== frames[0];
      if (!frame) return;
      if (data?.baton === "view" && !isNewer) remember("view", data.view);
      if (data?.baton !== "ready") return;
      const view = history.state?.view;
      if (view) frame.contentWindow?.postMessage({ baton: "view", view }, "*");
      if (isNewer && loading) setTimeout(() => takeOver(frames, loading), 100);
      else frame.focus();
    }
    function takeOver([older, newer]: HTMLIFrameElement[], newStamp: string): void {
      if (document.activeElement === older) requestAnimationFrame(() => newer?.focus());
      setShown(newStamp);
      setLoading(undefined);
    }
    addEventListener("message", onMessage);
    return () => removeEventListener("message", onMessage);
  }, [loading]);

  return (
    <div class="frames" ref={holder}>
      {[shown, ...(loading ? [loading] : [])].map((version) => (
        <iframe
          key={version}
          title="Transcript"
          inert={version !== shown}
          sandbox={SANDBOX}
          allow="clipboard-write *"
          src={at ? `${url}#entry-${encodeURIComponent(at)}` : url}
        />
      ))}
    </div>
  );
}
