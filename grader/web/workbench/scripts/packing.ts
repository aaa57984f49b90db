// Large bytes, without the copies that would wait for the garbage collector.

type Bytes = Uint8Array<ArrayBuffer>;

/** Gives their memory back now. */
export function discard({ buffer }: ArrayBufferView): void {
  (buffer as ArrayBuffer).transfer?.(0);
}

/**
 * Has the browser collect garbage soon, which it does by itself only after much more. It counts these bytes as a
 * reason, although they are never touched and so take no memory.
 */
export function inviteCollector(): void {
  try {
    new ArrayBuffer(128 << 20);
  } catch {}
}

export function fromBase64(base64: string): Bytes {
  const { fromBase64: native } = Uint8Array as { fromBase64?: (text: string) => Bytes };
  if (native) return native(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

const PIECE = 1 << 16;

/** What the builder gzipped. `packed` is used up. */
export async function unpacked(packed: Bytes): Promise<Bytes> {
  const whole = new Uint8Array(new DataView(packed.buffer).getUint32(packed.length - 4, true)); // gzip ends with it
  let [read, written] = [0, 0];
  const pieces = new ReadableStream<BufferSource>({
    pull(stream) {
      if (read < packed.length) stream.enqueue(packed.subarray(read, read + PIECE));
      else stream.close();
      read += PIECE;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("gzip")).getReader();
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    whole.set(piece.value, written);
    written += piece.value.length;
    discard(piece.value);
  }
  discard(packed);
  return whole;
}
