import type { JSX } from "preact";
import type { SharedPage } from "../../shapes.ts";
import { Failure } from "../status.tsx";
import { Copyable } from "./dialog.tsx";

/** Where a shared page is, what opens it, and whether it can be taken back. */
export function Shared({ page, isNew }: { page: SharedPage; isNew?: boolean }): JSX.Element {
  const { id, link, key, message, isGist, warning } = page;
  const undo = isGist ? (
    <>
      Take it back with <code>baton unshare {id}</code>.
    </>
  ) : (
    "Baton cannot take back what your share handler sent."
  );
  return (
    <>
      {message && <p>{message}</p>}
      {link && <Copyable text={link} isNew={isNew && !key} />}
      {key && <Key text={key} isNew={isNew} />}
      {warning ? <Failure text={warning} /> : <p class="muted">{undo}</p>}
    </>
  );
}

export const Key = ({ text, isNew }: { text: string; isNew?: boolean }): JSX.Element => (
  <>
    <p>The page opens only with this at the end of its address:</p>
    <Copyable text={`#${text}`} isNew={isNew} />
  </>
);
