import { announce } from "./dom.ts";

export async function copyCode(button: HTMLElement): Promise<void> {
  const code = button.nextElementSibling as HTMLElement;
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    announce("Copied");
  } catch {
    // A page on plain http has no clipboard.
    getSelection()?.selectAllChildren(code);
    announce("Selected; the browser does not let this page copy");
  }
}
