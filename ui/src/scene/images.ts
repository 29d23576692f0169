// The values of an effect's image inputs.

export interface Image {
  clip?: string;
  generator?: string;
  layerRef?: string;
  surface?: string;
  text?: string;
  font?: string | null;
  align?: string;
  placement?: string;
  fit?: string;
  rate?: number;
  fps?: number;
  preset?: string;
  start?: number;
  loop?: boolean;
  sound?: boolean | number;
}

export const NEW_TEXT = "Your text";

export const isFontFile = (path: string) => /\.(ttf|otf|ttc|otc)$/i.test(path);
export const isSoundFile = (path: string) => /\.(wav|flac|mp3|ogg|oga|opus|m4a|aac|aiff?|caf|wma)$/i.test(path);
export const isPictureFile = (path: string) => /\.(png|jpe?g|hei[cf]|avif|webp|tiff?|bmp|gif|tga|exr|jxl)$/i.test(path);

export const hasPlacement = ({ clip, generator, surface, text }: Image) =>
  (clip ?? generator ?? surface ?? text) !== undefined;
export const hasFit = ({ clip, surface }: Image) => (clip ?? surface) !== undefined;

export const placementOf = ({ placement, surface }: Image) => placement ?? (surface ? "canvas" : "region");
export const fitOf = (image: Image) => image.fit ?? (placementOf(image) === "plane" ? "fill" : "contain");

/** Text is written once across all of a binding's regions, and not in each. */
export const newText = (isInOneRegion: boolean): Image => ({
  text: NEW_TEXT,
  placement: isInOneRegion ? undefined : "plane",
});

const TEXT_EFFECTS = ["sign", "marquee"];

/** An effect that is made for text draws nothing without an image. So it starts with text, ready to be typed over. */
export const startingParams = (effect: string, isInOneRegion: boolean) =>
  TEXT_EFFECTS.includes(effect) ? { image: newText(isInOneRegion) } : {};

/** On a plane the engine stretches by default, and `cover` would crop a logo. So a picture is shown whole there. */
export function placedOn(image: Image, placement: string): Image {
  if (!hasPlacement(image)) return image;
  if (placement !== "plane" || placementOf(image) === "plane" || !hasFit(image)) return { ...image, placement };
  const isCropped = image.fit === "cover" && isPictureFile(image.clip ?? "");
  return { ...image, placement, fit: isCropped ? "contain" : fitOf(image) };
}
