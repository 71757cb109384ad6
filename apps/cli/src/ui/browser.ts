export async function openInBrowser(target: string): Promise<void> {
  if (process.env.BROWSER === "none") return;
  try {
    const { default: open } = await import("open");
    (await open(target)).on("error", () => {});
  } catch {
    // The path or URL has been printed, so a machine without a desktop loses nothing.
  }
}
