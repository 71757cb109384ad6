import { announce } from "./dom.ts";

/** Says whether it could. A page on plain http has no clipboard, and a frame may not be allowed one. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export async function copyCode(button: HTMLElement): Promise<void> {
  const code = button.nextElementSibling as HTMLElement;
  if (await copyText(code.textContent ?? "")) return announce("Copied");
  getSelection()?.selectAllChildren(code);
  announce("Selected; the browser does not let this page copy");
}
