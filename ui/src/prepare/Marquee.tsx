import type { UvBox } from "../engine/protocol";

export function Marquee({ box: [left, top, right, bottom] }: { box: UvBox }) {
  const inset = [top, 1 - right, 1 - bottom, left].map((share) => `${share * 100}%`).join(" ");
  return <div className="marquee" style={{ inset }} />;
}
