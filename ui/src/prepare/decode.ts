/** Decodes a PNG or a JPEG with no change to its levels. */
export function bitmapOf(base64: string) {
  const png = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  return createImageBitmap(new Blob([png]), { colorSpaceConversion: "none" });
}

/** Decodes one of the engine's pictures. A mask's level is in each of red, green and blue. */
export async function pixelsOf(base64: string) {
  const bitmap = await bitmapOf(base64);
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}
