"""Draws the pictures of the examples and of the library, on the examples' surfaces.

Usage: .env/lint/bin/python scripts/manual_pictures.py build/bin/limn [examples] [aqueduct] [overture] [library]
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parent.parent
PLAIN_EFFECTS = {"flash", "hueCycle", "tint", "videoClip", "wobble"}
COLUMNS, TILE, GAP = 3, (496, 279), 4

type Json = dict[str, Any]
type View = tuple[int, int, int]  # The left, top and width of a part of the canvas.
WHOLE, PORTICO, WING = (0, 0, 1920), (330, 270, 1260), (70, 330, 1120)


@dataclass(frozen=True)
class Tile:
    """Where and when an effect is shown. It has its defaults, but for the params."""

    example: str
    select: Mapping[str, str]
    seconds: float
    view: View = WHOLE
    params: Json = field(default_factory=dict)
    plane: Sequence[tuple[float, float]] = ()


BUILDING, STONE, WINDOWS = {"group": "building"}, {"tag": "stone"}, {"tag": "windows"}
WALL = ((0.07, 0.45), (0.93, 0.45), (0.93, 0.85), (0.07, 0.85))
WORD = {"text": "OPERA", "placement": "plane"}
ROCKS, TRUNK = (245, 0, 1620), (330, 300, 1260)
SHEETS = {
    "library-surface.jpg": {
        "cracks": Tile("rocks", STONE, 5.5, ROCKS),
        "crumble": Tile("facade", BUILDING, 2.7, PORTICO),
        "depthScan": Tile("rocks", STONE, 3.5, ROCKS),
        "lamp": Tile("rocks", STONE, 0, ROCKS),
        "lineDraw": Tile("facade", BUILDING, 7, (180, 70, 1560)),
        "melt": Tile("facade", BUILDING, 6, PORTICO),
        "neon": Tile("facade", BUILDING, 3, (330, 10, 1260)),
        "recolor": Tile("facade", BUILDING, 3, PORTICO),
        "rimLight": Tile("tree", {"id": "trunk"}, 2.5, TRUNK),
        "rooms": Tile("facade", WINDOWS, 3, (130, 500, 700), {"bars": 0}),
        "stones": Tile("facade", BUILDING, 3, PORTICO),
        "water": Tile("facade", BUILDING, 3, WING),
    },
    "library.jpg": {
        "chase": Tile("facade", {"tag": "pillars"}, 1.5, PORTICO),
        "edgeGlow": Tile("rocks", STONE, 3, ROCKS),
        "fire": Tile("facade", {"group": "promenade"}, 3, PORTICO),
        "marquee": Tile("facade", BUILDING, 0, (80, 60, 1760), {"image": {"text": "Tonight at eight"}}, WALL),
        "noiseDrift": Tile("rocks", STONE, 5, ROCKS),
        "outlineTrace": Tile("rocks", {"tag": "rocks"}, 3, ROCKS),
        "paletteCycle": Tile("tree", {"tag": "leaves"}, 3),
        "pulse": Tile("rocks", {"tag": "rocks"}, 1.2, ROCKS),
        "radialBloom": Tile("rocks", {"tag": "rocks"}, 0.6, ROCKS),
        "reflection": Tile("rocks", {"id": "water"}, 3, (300, 400, 1200), {"image": {"surface": "photo"}}),
        "ripple": Tile("facade", BUILDING, 1.2),
        "sapFlow": Tile("tree", {"id": "trunk"}, 1, TRUNK),
        "sign": Tile("facade", BUILDING, 0, (80, 60, 1760), {"image": WORD, "color": [1, 0.6, 0.15]}, WALL),
        "sparkle": Tile("facade", BUILDING, 3, (540, 290, 840)),
        "spotlight": Tile("facade", BUILDING, 0.5),
        "sprite": Tile("facade", BUILDING, 6.3, PORTICO),
        "starField": Tile("facade", {"id": "sky"}, 4.3, (380, 0, 800)),
        "sway": Tile("facade", {"tag": "pillars"}, 1, PORTICO),
    },
}


def read_json(path: Path) -> Json:
    return dict(json.loads(re.sub(r"(?m)^//.*", "", path.read_text())))


def on_surface(program: str, example: str, scene: Json, seconds: float, ambient: float) -> Image.Image:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part in ("pack", "media"):
            (folder / part).symlink_to(ROOT / "examples" / example / part)
        (folder / "scene.json").write_text(json.dumps(scene))
        flags = {
            "scene": folder / "scene.json",
            "effects": ROOT / "effects",
            "time": seconds,
            "ambient": ambient,
            "out": folder / "still.png",
        }
        subprocess.run(
            [program, "snapshot", *(f"--{key}={value}" for key, value in flags.items())], check=True
        )
        return Image.open(folder / "still.png").convert("RGB")


def scaled(picture: Image.Image, width: int) -> Image.Image:
    return picture.resize((width, width * 9 // 16), Image.Resampling.LANCZOS)


def draw_examples(program: str) -> None:
    def still(example: str, scene: Json, seconds: float) -> Image.Image:
        return on_surface(program, example, scene, seconds, ambient=0.004)

    examples, docs = ROOT / "examples", ROOT / "docs"
    tree = still("tree", read_json(examples / "tree/scene.json"), 5.3)
    scaled(tree, 1280).save(docs / "tree.png", optimize=True)

    waking = read_json(examples / "rocks/scene.json")
    bindings = {entry["id"]: entry for entry in waking["bindings"]}
    bindings["wake"]["params"]["position"] = 0.33
    bindings["wake"]["opacity"] = bindings["waking in the water"]["opacity"] = 1
    rocks = still("rocks", waking, 5.3)
    scaled(rocks, 1280).save(docs / "rocks.jpg", quality=88, subsampling=0)

    looks = {}
    for name, seconds in {"dusk": 4.5, "gala": 3.3, "inferno": 4.3}.items():
        looks[name] = still("facade", read_json(examples / f"facade/looks/{name}.json"), seconds)
        scaled(looks[name], 320).save(examples / f"facade/looks/{name}.jpg", quality=88)
    facade = Image.new("RGB", (1280, 1080))
    facade.paste(scaled(looks["dusk"], 1280))
    facade.paste(scaled(looks["gala"], 640), (0, 720))
    facade.paste(scaled(looks["inferno"], 640), (640, 720))
    facade.save(docs / "facade.jpg", quality=85)

    for name, picture, width in (("tree", tree, 960), ("rocks", rocks, 720), ("facade", looks["dusk"], 720)):
        scaled(picture, width).save(ROOT / f"ui/src/start/pictures/{name}.jpg", quality=82, optimize=True)


def draw_aqueduct(program: str) -> None:
    """The wall, and under it what each projector sends."""
    show, seconds = ROOT / "examples/aqueduct", 5.7
    wall = on_surface(program, "aqueduct", read_json(show / "scene.json"), seconds, ambient=0.004)
    card = scaled(wall.crop((420, 0, 1700, 720)), 720)
    card.save(ROOT / "ui/src/start/pictures/aqueduct.jpg", quality=82, optimize=True)
    sheet = Image.new("RGB", (1600, 450 + GAP + 449), (40, 40, 40))
    sheet.paste(wall.resize((1600, 450), Image.Resampling.LANCZOS))
    with tempfile.TemporaryDirectory() as folder:
        for left, output in ((0, "west"), (802, "east")):
            out = Path(folder) / "still.png"
            flags = [f"--scene={show}", f"--output={output}", f"--time={seconds}", f"--out={out}"]
            subprocess.run([program, "snapshot", *flags], check=True)
            sheet.paste(scaled(Image.open(out), 798), (left, 450 + GAP))
    sheet.save(ROOT / "docs/aqueduct.jpg", quality=85, optimize=True)


def draw_overture(program: str) -> None:
    looks = ROOT / "examples/facade/looks"
    scene = read_json(looks / "overture.json")
    times = (5, 14.6, 24.2, 33.3, 35.3, 36.5, 44.5, 53)
    stills = [on_surface(program, "facade", scene, seconds, ambient=0.004) for seconds in times]
    scaled(stills[3], 320).save(looks / "overture.jpg", quality=88)
    sheet = Image.new("RGB", (1600, 450))
    for index, still in enumerate(stills):
        sheet.paste(scaled(still, 400), (index % 4 * 400, index // 4 * 225))
    sheet.save(ROOT / "docs/overture.jpg", quality=85)


def draw_tile(program: str, effect: str, tile: Tile) -> Image.Image:
    detail = read_json(ROOT / f"effects/{effect}/descriptor.json").get("suggested_detail", 0)
    binding = {"id": effect, "select": tile.select, "effect": effect, "detail": detail, "params": tile.params}
    if tile.plane:
        binding["plane"] = tile.plane
    scene = {"version": 2, "pack": "pack", "bindings": [binding]}
    left, top, width = tile.view
    picture = on_surface(program, tile.example, scene, tile.seconds, ambient=0.012)
    picture = scaled(picture.crop((left, top, left + width, top + width * 9 // 16)), TILE[0])
    pen = ImageDraw.Draw(picture, "RGBA")
    pen.rectangle((0, 0, pen.textlength(effect, font_size=19) + 20, 31), fill=(0, 0, 0, 190))
    pen.text((10, 4), effect, fill="white", font_size=19)
    return picture


def draw_library(program: str) -> None:
    effects = {path.parent.name for path in ROOT.glob("effects/*/shader.wgsl")} - PLAIN_EFFECTS
    if missing := effects.difference(*SHEETS.values()):
        raise SystemExit(f"Give these effects a tile in SHEETS: {', '.join(sorted(missing))}")
    across, down = TILE[0] + GAP, TILE[1] + GAP
    for file, tiles in SHEETS.items():
        sheet = Image.new("RGB", (COLUMNS * across - GAP, -(-len(tiles) // COLUMNS) * down - GAP))
        for index, (effect, tile) in enumerate(tiles.items()):
            sheet.paste(draw_tile(program, effect, tile), (index % COLUMNS * across, index // COLUMNS * down))
        sheet.save(ROOT / "docs" / file, quality=79, optimize=True)


def main(program: str, parts: Sequence[str]) -> None:
    drawers = {
        "examples": draw_examples,
        "aqueduct": draw_aqueduct,
        "overture": draw_overture,
        "library": draw_library,
    }
    for part in parts or drawers:
        drawers[part](program)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
