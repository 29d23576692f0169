import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import type { Uv } from "../../src/engine/protocol";
import type { Binding } from "../../src/scene/document";
import { picture } from "./pictures";

export interface Show {
  /** The name of an example, which is copied in place of all the rest. */
  example?: string;
  size: [number, number];
  regions: { id: string; label?: string; covers: (x: number, y: number) => boolean }[];
  /** The colour of the pack's photo at each place. */
  photo?: (at: Uv) => [number, number, number];
  groups?: { id: string; members: string[] }[];
  bindings: Binding[];
}

const fromMiddle = (x: number, y: number) => Math.hypot(x - 100, y - 90);

/** The core lies inside the ring's box, so only a pick by mask tells them apart. */
export const SHAPES: Show = {
  size: [320, 180],
  regions: [
    { id: "ring", covers: (x, y) => fromMiddle(x, y) > 45 && fromMiddle(x, y) < 75 },
    { id: "core", covers: (x, y) => fromMiddle(x, y) < 20 },
    { id: "slab", covers: (x, y) => x >= 220 && x < 300 && y >= 20 && y < 160 },
  ],
  bindings: [{ id: "wash", select: { id: "slab" }, effect: "flash", params: { base: 1, color: [0, 0, 1] } }],
};

export const AT = {
  ring: [40 / 320, 0.5],
  gap: [68 / 320, 0.5],
  core: [100 / 320, 0.5],
  slab: [260 / 320, 0.5],
} satisfies Record<string, Uv>;

function maskOf([width, height]: Show["size"], covers: Show["regions"][number]["covers"]) {
  const png = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) png.data[at] = covers(at % width, Math.floor(at / width)) ? 255 : 0;
  return PNG.sync.write(png, { colorType: 0, inputColorType: 0, inputHasAlpha: false, filterType: 0 });
}

export function writeShow(folder: string, { example, size, regions, photo, groups, bindings }: Show) {
  if (example) return cpSync(join(import.meta.dirname, "../../../examples", example), folder, { recursive: true });
  const pack = join(folder, "pack");
  mkdirSync(pack, { recursive: true });
  const layers = regions.map(({ id, label, covers }, index) => {
    writeFileSync(join(pack, `${index}.png`), maskOf(size, covers));
    return { id, label, mask: `${index}.png` };
  });
  if (photo) writeFileSync(join(pack, "photo.png"), picture("photo.png", size, photo).buffer);
  const manifest = { version: 1, projector_resolution: size, source_capture: photo && "photo.png", layers, groups };
  writeFileSync(join(pack, "pack.json"), JSON.stringify(manifest));
  const scene = JSON.stringify({ version: 1, pack: "pack", bindings }, null, 2);
  writeFileSync(join(folder, "scene.json"), `// The author's note.\n${scene}\n`);
}
