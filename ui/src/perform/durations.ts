export const twoDigits = (number: number) => String(number).padStart(2, "0");

/** Whole seconds as 4:07, or from an hour up as 1:04:07. */
export function durationText(seconds: number) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
}
