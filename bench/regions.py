"""Counts the labelled windows of real facades that the learned tools find."""

import argparse
import base64
import io
import json
import os
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from played_show import Client, Json, PlayedShow, scene, write

type Mask = NDArray[np.bool_]

WINDOW_INDEX = 3
MIN_WINDOW_PX = 100
MIN_IOU = 0.5


def parts_of(mask: Mask) -> Iterator[Mask]:
    """Its connected parts."""
    left = Image.fromarray(mask.astype(np.uint8)).copy()
    while (found := np.argwhere(np.asarray(left) == 1)).size:
        ImageDraw.floodfill(left, (int(found[0][1]), int(found[0][0])), 2)
        yield np.asarray(left) == 2
        left = left.point(lambda value: value % 2)


def is_match(a: Mask, b: Mask) -> bool:
    return bool((a & b).sum() >= MIN_IOU * (a | b).sum())


def count_matched(windows: list[Mask], regions: list[Mask]) -> int:
    return sum(any(is_match(window, region) for region in regions) for window in windows)


def cut(program: Path, photo: Path, pack: Path, by: str) -> list[Mask]:
    command: list[str | Path] = [program, "pack", "photo", photo, "--whole", "--by", by, "--out", pack]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=os.environ | {"LIMN_LOG": "warn"})
    layers = json.loads((pack / "pack.json").read_text())["layers"]
    return [np.asarray(Image.open(pack / layer["mask"])) > 127 for layer in layers]


def decoded(reply: Json) -> Mask:
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(reply["data_b64"])))) > 127


def click_on(window: Mask) -> list[Json]:
    """The strokes of one press on its middle."""
    row, column = np.argwhere(window).mean(axis=0) + 0.5
    return [{"object": {"include": [[column / window.shape[1], row / window.shape[0]]]}}]


def similar_to(client: Client, window: Mask) -> list[Mask]:
    masks = []
    for proposal in client("pack.similar", strokes=click_on(window), width=window.shape[1])["proposals"]:
        left, top, right, bottom = proposal["box"]
        masks.append(np.zeros_like(window))
        masks[-1][top:bottom, left:right] = decoded(proposal)
    return masks


def score(program: Path, photo: Path) -> Counter[str]:
    labelled = np.asarray(Image.open(photo.with_suffix(".png"))) == WINDOW_INDEX
    windows = [part for part in parts_of(labelled) if part.sum() >= MIN_WINDOW_PX]
    counts = Counter(photos=1, windows=len(windows))
    with PlayedShow(program) as show:
        for by in ("colour", "things"):
            regions = cut(program, photo, show.root / by, by)
            counts.update({f"{by} regions": len(regions), f"{by} matched": count_matched(windows, regions)})
        if not windows:
            return counts
        write(show.root / "scene.json", scene([], pack="things"))
        show.play(1)
        with show.client() as client:
            for window in windows:
                selected = decoded(client("pack.select", strokes=click_on(window), width=window.shape[1]))
                counts["click matched"] += is_match(window, selected)
            # The example is chosen by its size alone, and not by how well a click finds it.
            similar = similar_to(client, sorted(windows, key=np.count_nonzero)[len(windows) // 2])
    counts["similar regions"] = len(similar)
    counts["similar matched"] = count_matched(windows, similar)
    counts["similar astray"] = sum(bool(labelled[mask].sum() < 0.2 * mask.sum()) for mask in similar)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument(
        "folder",
        type=Path,
        help=f"NAME.jpg, each with NAME.png, where palette index {WINDOW_INDEX} is a window",
    )
    parser.add_argument("--half", choices=["odd", "even"], help="only every other photo, counting from 1")
    options = parser.parse_args()
    photos = sorted(options.folder.glob("*.jpg"))
    photos = {None: photos, "odd": photos[0::2], "even": photos[1::2]}[options.half]
    if not photos:
        raise SystemExit(f"{options.folder} holds no photos")

    total: Counter[str] = Counter()
    for photo in photos:
        counts = score(options.program.resolve(), photo)
        matched = ", ".join(
            f"{way} {counts[f'{way} matched']}" for way in ("colour", "things", "click", "similar")
        )
        print(f"{photo.name}: of {counts['windows']} windows, {matched}", flush=True)
        total += counts
    print(
        f"\n{total['windows']} windows of {MIN_WINDOW_PX} px or more in {total['photos']} photos, at IoU {MIN_IOU}"
    )
    for way, title in [
        ("colour", "pack photo --by colour"),
        ("things", "pack photo"),
        ("click", "one click each"),
        ("similar", "find similar from one"),
    ]:
        regions = total[f"{way} regions"] / total["photos"]
        line = f"{title:<24}{total[f'{way} matched'] / total['windows']:7.1%}"
        print(line + (f"{regions:6.1f} regions a photo" if regions else ""))
    print(
        f"{total['similar astray'] / total['similar regions']:.1%} of the similar regions are not on a window"
    )


if __name__ == "__main__":
    main()
