import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { SessionPageError } from "../errors.ts";
import { keyIn, SEALED_START, unseal } from "./envelope.ts";

/** The page inside an encrypted one. `link` is the share's link, or just its key. */
export async function decryptPage(page: Buffer, link: string | undefined, maxBytes: number): Promise<Buffer> {
  const start = page.indexOf(SEALED_START);
  const end = page.indexOf("</script>", start);
  if (start === -1 || end === -1) {
    throw new SessionPageError("damaged-page", "The page is cut short; download it again");
  }
  const key = link && (keyIn(link) ?? /^(?:key=)?([\w-]+)$/.exec(link.trim())?.[1]);
  if (!key)
    throw new SessionPageError("key-missing", "The page is encrypted; its key is the end of its link, from #key=");
  const sealed = Buffer.from(page.toString("latin1", start + SEALED_START.length, end), "base64");
  const packed = await unseal(sealed, key).catch((cause) => {
    const message = "The key does not fit this page, or the page was changed; check that the link is whole";
    throw new SessionPageError("key-wrong", message, { cause });
  });
  return promisify(gunzip)(packed, { maxOutputLength: maxBytes }).catch((cause) => {
    throw new SessionPageError("damaged-page", "The page's data is damaged or too large; ask for it again", { cause });
  });
}
