"""Makes pictures and videos as other programs do, and shows many of them in one snapshot."""

import itertools
import json
import shutil
import struct
import subprocess

import numpy as np
import pytest
from harness import COMMAND_TIMEOUT_S, problems
from PIL import Image
from shows import binding, scene, write

SIDE = 128
D50 = (0.9642, 1, 0.8249)
# Two rows of four patches. No turn or mirror leaves them as they were.
PATCHES = np.array(
    [
        [(200, 40, 40), (40, 180, 60), (50, 70, 210), (230, 210, 60)],
        [(20, 20, 20), (128, 128, 128), (240, 240, 240), (190, 80, 170)],
    ],
    np.uint8,
)


def card(patches=PATCHES, side=32):
    return Image.fromarray(np.asarray(patches, np.uint8).repeat(side, 0).repeat(side, 1))


def patches_of(picture, shape=(2, 4)):
    """The middle of each patch of a card, which is centred in the picture and as large as fits."""
    pixels = np.asarray(picture, int)
    side = min(pixels.shape[0] / shape[0], pixels.shape[1] / shape[1])
    rows, columns = (
        (pixels.shape[axis] / 2 + (np.arange(count) + 0.5 - count / 2) * side).astype(int)
        for axis, count in enumerate(shape)
    )
    return pixels[np.ix_(rows, columns)]


def gap(a, b):
    return np.abs(np.asarray(a, int) - np.asarray(b, int)).max()


def to_linear(levels):
    values = np.asarray(levels) / 255
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def to_srgb(light):
    light = np.clip(light, 0, 1)
    return np.rint(255 * np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055))


def run(program, *argv, **options):
    """Runs Debian's program, since the build environment's FFmpeg has no x264, x265 or HAP encoder."""
    path = shutil.which(program, path="/usr/bin")
    if not path:
        pytest.skip(f"needs /usr/bin/{program}")
    argv = [path, *map(str, argv)]
    done = subprocess.run(argv, capture_output=True, timeout=COMMAND_TIMEOUT_S, check=False, **options)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def encode(source, outputs, *input_flags):
    """Makes each output, beside the source, with its flags. Gives their paths."""
    flags = [word for name, own in outputs.items() for word in (*own.split(), source.parent / name)]
    run("ffmpeg", "-v", "error", "-y", *input_flags, "-i", source, *flags)
    return [source.parent / name for name in outputs]


def in_ffplay(file, *flags):
    """What FFmpeg's player shows last, in a window that fits the picture into a square."""
    folder = file.with_name(f"{file.name} played")
    folder.mkdir()
    saves = {"SDL_VIDEODRIVER": "dummy", "SDL_VIDEO_DUMMY_SAVE_FRAMES": "1"}
    # A last frame that stands for a while is not lost to the exit on a busy machine.
    lasting = ["-noframedrop", "-vf", "tpad=stop=2:stop_mode=clone"]
    run("ffplay", "-an", "-autoexit", *lasting, "-x", SIDE, "-y", SIDE, *flags, file, cwd=folder, env=saves)
    return Image.open(max(folder.iterdir())).convert("RGB")


def with_display_matrix(file, name, a, b, c, d):
    """A copy of a QuickTime or MP4 file whose pixel (x, y) is to be shown at (a x + c y, b x + d y)."""
    content = bytearray(file.read_bytes())
    struct.pack_into(">5i", content, content.rindex(b"tkhd") + 44, a << 16, b << 16, 0, c << 16, d << 16)
    file.with_name(name).write_bytes(content)
    return file.with_name(name)


def box(kind, *parts):
    return struct.pack(">I", 8 + sum(map(len, parts))) + kind + b"".join(parts)


def box_in(content, kind):
    start = content.index(kind) - 4
    return content[start : start + int.from_bytes(content[start : start + 4])]


def tiled_heic(picture, file, quarter_turns_left=0, profile=None, claimed_size=None):
    """As a phone writes one: a grid of 64 px HEVC tiles that overhangs the picture, on its side."""
    columns, rows = -(-picture.width // 64), -(-picture.height // 64)
    count = columns * rows
    picture.crop((0, 0, 64 * columns, 64 * rows)).save(file.with_name("tiles.png"))
    flags = "-frames:v 1 -c:v libx265 -crf 8 -pix_fmt yuvj420p -colorspace smpte170m -x265-params log-level=0"
    crops = {
        f"tile{i}.mp4": f"-vf crop=64:64:{i % columns * 64}:{i // columns * 64} {flags}" for i in range(count)
    }
    tiles = [tile.read_bytes() for tile in encode(file.with_name("tiles.png"), crops)]
    size = claimed_size or picture.size
    items = [struct.pack(">4B2H", 0, 0, rows - 1, columns - 1, *size)] + [
        box_in(t, b"mdat")[8:] for t in tiles
    ]
    ids = range(1, count + 2)
    full = bytes(4)
    of_grid = [box(b"ispe", full, struct.pack(">2I", *size)), box(b"irot", bytes([quarter_turns_left]))]
    of_grid += [box(b"colr", b"prof", profile)] if profile else []
    of_tile = [box_in(tiles[0], b"hvcC"), box(b"ispe", full, struct.pack(">2I", 64, 64))]
    uses = [bytes(range(3, 3 + len(of_grid)))] + [b"\x81\x02"] * count

    def head(start):
        offsets = np.cumsum([start] + [len(item) for item in items])
        places = [struct.pack(">3H2I", i, 0, 1, offsets[i - 1], len(items[i - 1])) for i in ids]
        kinds = [
            box(b"infe", struct.pack(">B2xBHH", 2, i > 1, i, 0), b"hvc1\0" if i > 1 else b"grid\0")
            for i in ids
        ]
        links = [struct.pack(">HB", i, len(uses[i - 1])) + uses[i - 1] for i in ids]
        return box(b"ftyp", b"heic", full, b"mif1heic") + box(
            b"meta",
            full,
            box(b"hdlr", full, full, b"pict", bytes(13)),
            box(b"pitm", full, b"\0\1"),
            box(b"iinf", full, struct.pack(">H", len(ids)), *kinds),
            box(b"iref", full, box(b"dimg", struct.pack(f">{count + 2}H", 1, count, *ids[1:]))),
            box(
                b"iprp",
                box(b"ipco", *of_tile, *of_grid),
                box(b"ipma", full, struct.pack(">I", len(ids)), *links),
            ),
            box(b"iloc", full, b"\x44\0", struct.pack(">H", len(ids)), *places),
        )

    file.write_bytes(head(len(head(0)) + 8) + box(b"mdat", *items))
    return file


def linear_profile():
    """An ICC profile with sRGB's primaries and no gamma, so that level 128 is shown as 188."""
    primaries = {
        b"rXYZ": (0.4361, 0.2225, 0.0139),
        b"gXYZ": (0.3851, 0.7169, 0.0971),
        b"bXYZ": (0.1431, 0.0606, 0.7141),
    }
    tags = {name: b"XYZ \0\0\0\0" + fixed(xyz) for name, xyz in (primaries | {b"wtpt": D50}).items()}
    tags |= dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), b"curv" + bytes(8))
    return icc_profile(b"mntrRGB XYZ ", tags)


def press_profile():
    """An ICC profile for CMYK, whose inks are duller than the opposites of red, green and blue."""
    inks = np.array([(-90, -35, -45), (-100, 65, -5), (-20, -5, 80), (-200, 0, 0)])
    corners = np.array(list(itertools.product((0, 1), repeat=4))) @ inks + (255, 128, 128)
    ramp = bytes(range(256))
    table = b"mft1" + bytes(4) + bytes([4, 3, 2, 0]) + fixed(np.eye(3).flat)
    table += 4 * ramp + corners.clip(0, 255).astype(np.uint8).tobytes() + 3 * ramp
    return icc_profile(b"prtrCMYKLab ", {b"A2B0": table})


def fixed(values):
    return b"".join(struct.pack(">i", round(value * 65536)) for value in values)


def icc_profile(class_and_spaces, tags):
    table, data = struct.pack(">I", len(tags)), b""
    for name, content in tags.items():
        table += name + struct.pack(">2I", 132 + 12 * len(tags) + len(data), len(content))
        data += content
    size = struct.pack(">I", 128 + len(table) + len(data))
    head = size + bytes(4) + b"\2\x10\0\0" + class_and_spaces + bytes(12) + b"acsp" + bytes(28) + fixed(D50)
    return head.ljust(128, b"\0") + table + data


class Gallery:
    """A show with a square region for each image."""

    def __init__(self, limn):
        self.limn = limn
        self.folder = limn.folder / "gallery"
        self.scene = self.folder / "scene.json"
        (self.folder / "pack").mkdir(parents=True)
        self.warnings = []

    def __truediv__(self, name):
        return self.folder / name

    def hang(self, images):
        """Each is a path, or a whole image input."""
        size = (SIDE * len(images), SIDE)
        layers, bindings = [], []
        for index, image in enumerate(images):
            mask = Image.new("L", size)
            mask.paste(255, (SIDE * index, 0, SIDE * (index + 1), SIDE))
            mask.save(self / f"pack/{index}.png")
            layers.append({"id": f"r{index}", "mask": f"{index}.png"})
            whole = image if isinstance(image, dict) else {"clip": str(image)}
            bindings.append(binding(f"b{index}", "videoClip", {"id": f"r{index}"}, image=whole))
        write(
            self / "pack/pack.json",
            json.dumps({"version": 1, "projector_resolution": size, "layers": layers}),
        )
        write(self.scene, scene(*bindings))

    def show(self, images, seconds=0, may_warn=False):
        """What each image's region shows."""
        self.hang(images)
        done = self.limn.run("snapshot", "--scene", self.scene, "--time", seconds, "--out", self / "out.png")
        assert done.returncode == 0, done.stderr
        self.warnings = problems(done.stderr)
        assert may_warn or not self.warnings
        return np.hsplit(np.asarray(Image.open(self / "out.png").convert("RGB"), int), len(images))

    def misses(self, expected, tolerance, seconds=0):
        """By name, the files whose patches or shape are not as expected, with the patches that they show."""
        found = {}
        for (file, patches), shown in zip(expected.items(), self.show(list(expected), seconds), strict=True):
            rows, columns = np.shape(patches)[:2]
            seen = patches_of(shown, (rows, columns))
            margin = SIDE * (max(rows, columns) - min(rows, columns)) // (2 * max(rows, columns))
            beside = shown[:margin] if rows < columns else shown[:, :margin]
            if gap(seen, patches) > tolerance or beside.any():
                found[file.name] = seen.tolist()
        return found
