import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { request } from "../api.ts";
import { Checkbox, useAction } from "./dialog.tsx";

const FORMATS = { html: "Page", md: "Markdown", jsonl: "JSONL", txt: "Text" };

export function ExportForm({ path }: { path: string }): JSX.Element {
  const [redact, setRedact] = useState(false);
  const { run, result, failure } = useAction<string>();
  async function download(format: string): Promise<string> {
    const response = await request(`${path}/export`, { body: { format, redact } });
    const link = document.createElement("a");
    link.download = /filename="(.*)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "";
    link.href = URL.createObjectURL(await response.blob());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    return link.download;
  }
  return (
    <>
      <p>An export is for you, and holds everything. To hand a session to someone else, share it.</p>
      <Checkbox checked={redact} onChange={setRedact}>
        Mask secrets and the home folder
      </Checkbox>
      <div class="choices">
        {Object.entries(FORMATS).map(([format, label]) => (
          <button key={format} type="button" class="action" onClick={() => run(() => download(format))}>
            {label}
          </button>
        ))}
      </div>
      <p class="muted" role="status">
        {result && `Downloaded ${result}`}
      </p>
      {failure}
    </>
  );
}
