// The site's large files come compressed, since not every host would compress them.

/**
 * Browsers can unpack only gzip, so any other file stays as it is.
 * @param {string} name
 * @param {(bytes: number) => void} onBytes Told of each part that arrives.
 */
export async function unpacked(name, onBytes = () => {}) {
  const { ok, body } = await fetch(new URL(`../${name}`, import.meta.url));
  if (!ok || !body) throw new Error(`${name} is missing`);
  const counting = new TransformStream({
    transform(part, onward) {
      onBytes(part.length);
      onward.enqueue(part);
    },
  });
  const stream = body.pipeThrough(counting);
  const isGzip = name.endsWith(".gzip");
  return new Response(isGzip ? stream.pipeThrough(new DecompressionStream("gzip")) : stream);
}
