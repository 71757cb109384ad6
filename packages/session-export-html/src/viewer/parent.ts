// What a page in a frame says to the page around it, and hears from it. Outside a frame, nothing.

export function tellParent(message: { baton: string } & Record<string, unknown>): void {
  if (parent !== window) parent.postMessage(message, "*");
}

export function onParentMessage(kind: string, use: (message: Record<string, unknown>) => void): void {
  addEventListener("message", ({ source, data }) => {
    if (parent !== window && source === parent && data?.baton === kind) use(data);
  });
}
