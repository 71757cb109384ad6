import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { request } from "../api.ts";
import { PageFrame } from "../page-frame.tsx";
import { Busy, Checkbox, useAction } from "./dialog.tsx";

const FORMATS = { html: "Page", md: "Markdown", jsonl: "JSONL", txt: "Text" };
const PREVIEW_CHARACTERS = 20_000;

interface Options {
  format: string;
  redact: boolean;
  branch: boolean;
}

export function ExportForm({ path, pageUrl }: { path: string; pageUrl: string }): JSX.Element {
  const [options, setOptions] = useState<Options>({ format: "html", redact: false, branch: false });
  const { format, redact, branch } = options;
  const { run, busy, result, failure } = useAction<string>();
  async function download(): Promise<string> {
    const response = await request(`${path}/export`, { body: options });
    const link = document.createElement("a");
    link.download = /filename="(.*)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "";
    link.href = URL.createObjectURL(await response.blob());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    return link.download;
  }
  const previewUrl = `${pageUrl}&redact=${redact}&branch=${branch}`;
  return (
    <>
      <p>An export is for you, and holds private output too. To hand a session to someone else, share it.</p>
      <div class="choices">
        {Object.entries(FORMATS).map(([name, label]) => (
          <button
            key={name}
            type="button"
            class="action"
            aria-pressed={name === format}
            onClick={() => setOptions({ ...options, format: name })}
          >
            {label}
          </button>
        ))}
      </div>
      <Checkbox checked={redact} onChange={(checked) => setOptions({ ...options, redact: checked })}>
        Mask secrets and the home folder
      </Checkbox>
      <Checkbox checked={branch} onChange={(checked) => setOptions({ ...options, branch: checked })}>
        Only the active branch
      </Checkbox>
      <div class="choices">
        <button type="button" class="action primary" aria-disabled={busy} onClick={() => busy || run(download)}>
          Download
        </button>
        {busy && <Busy doing="Exporting" />}
        <p class="muted" role="status">
          {result && `Downloaded ${result}`}
        </p>
      </div>
      {failure}
      {format === "html" ? (
        <PageFrame key={previewUrl} title="Preview" url={previewUrl} />
      ) : (
        <TextPreview path={path} options={options} />
      )}
    </>
  );
}

function TextPreview({ path, options }: { path: string; options: Options }): JSX.Element {
  const { run, result, failure } = useAction<string>();
  useEffect(() => run(() => startOf(path, options)), [path, options]);
  if (result === undefined) return failure ?? <Busy doing="Making the preview" />;
  return <textarea class="preview" aria-label="Preview" readOnly value={result} />;
}

async function startOf(path: string, options: Options): Promise<string> {
  const { body } = await request(`${path}/export`, { body: options });
  const reader = (body as ReadableStream).pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  while (text.length <= PREVIEW_CHARACTERS) {
    const { done, value } = await reader.read();
    if (done) return text;
    text += value;
  }
  void reader.cancel();
  return `${text.slice(0, PREVIEW_CHARACTERS)}\n\n… The preview ends here. The download has the rest.`;
}
