import { type ExportOptions, exportSession, type Ref, type Service } from "@baton/session-service";

/** An export as a response's body. It begins once the session has opened, so a failure to open is a plain error. */
export function exportedBytes(service: Service, ref: Ref, options: ExportOptions): Promise<ReadableStream<Uint8Array>> {
  return new Promise((resolve, reject) => {
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    const writer = writable.getWriter();
    exportSession(service, ref, {
      ...options,
      async write(pieces) {
        resolve(readable);
        for await (const piece of pieces) await writer.write(Buffer.from(piece));
        await writer.close();
      },
    }).catch((error) => {
      reject(error);
      return writer.abort(error);
    });
  });
}
