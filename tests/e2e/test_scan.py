"""Scans through the real engine, seen by a simulated camera."""

import contextlib
import http.server
import io
import json
import os
import shutil
import subprocess
import threading

import numpy as np
import pytest
from harness import eventually
from packs import files_in
from PIL import Image, ImageOps
from shows import RED, binding, inline, shader, write
from simulated_wall import Lens, PhotoSimulator, Wall, sample, srgb_light

# LIMN_SCAN_ZOOM=3 runs these at 1920x1080.
ZOOM = int(os.environ.get("LIMN_SCAN_ZOOM", "1"))
SIZE, CAMERA_SIZE = (640 * ZOOM, 360 * ZOOM), (800 * ZOOM, 600 * ZOOM)
PROJECTOR = Lens(SIZE, (0, 0, -6))
BUMPED = Lens(SIZE, (0.25, -0.08, -6.1), (0.4, -1.2, 1.5))
CAMERA = Lens(CAMERA_SIZE, (1.0, 0.4, -6), (3, -9, 2), zoom=0.95)
PUT_BACK = Lens(CAMERA_SIZE, (1.12, 0.35, -6.1), (2, -11, 0.5), zoom=0.95)
WALL = Wall()


def sequence(size):
    stripes = [
        {"pattern": axis, "bit": bit, "inverted": inverted}
        for axis, side in zip(("columns", "rows"), size, strict=True)
        for bit in reversed(range((side - 1).bit_length()))
        for inverted in (False, True)
    ]
    white, black = {"pattern": "white"}, {"pattern": "black"}
    return [white, black, *stripes, black, white]


def outputs(rpc):
    pictures = []
    for pattern in sequence(SIZE):
        rpc("alignment.setScanPattern", **pattern)
        pictures.append(rpc.picture().convert("L"))
    rpc("alignment.setScanPattern", pattern="none")
    return pictures


def photograph(folder, simulator, pictures):
    folder.mkdir()
    for number, picture in enumerate(pictures, 1):
        simulator.photo(picture).save(folder / f"IMG_{number}.jpg", quality=90)
    return folder


def source_of_each_pixel(rpc):
    """Measured on the output: waves across and down the picture give each pixel's place in it, within one wave."""
    places = []
    for axis, side in zip("xy", SIZE, strict=True):
        phase = f"6.2831853 * uv.{axis} * {side / 32}"
        rpc.load(
            binding(
                "waves",
                inline(
                    shader(
                        f"return vec4(0.5 + 0.45 * cos({phase}), 0.5 + 0.45 * sin({phase}), 1.0, 1.0) * mask;"
                    )
                ),
            )
        )
        rpc.cut()
        light = srgb_light(np.asarray(rpc.picture()) / 255)
        places.append(
            np.where(
                light[..., 2] > 0.9,
                np.arctan2(light[..., 1] - 0.5, light[..., 0] - 0.5) * 32 / (2 * np.pi),
                np.nan,
            )
        )
    return np.stack(places)


@pytest.fixture
def engine(limn, show):
    Image.new("L", SIZE, 255).save(show / "pack/all.png")
    manifest = {"version": 1, "projector_resolution": SIZE, "layers": [{"id": "all", "mask": "all.png"}]}
    write(show / "pack/pack.json", json.dumps(manifest))
    return limn.play(show, "--frame-cap-hz", 20)


@pytest.fixture
def scan(limn, engine):
    def run(*argv, fails=False):
        done = limn.run("scan", *argv, "--ws-addr", engine.address)
        assert done.returncode == fails, done.stderr
        return done.stderr if fails else json.loads(done.stdout) if "--json" in argv else done.stdout

    return run


def test_a_pattern_is_pixel_exact_and_ends_when_its_client_leaves(engine, rpc):
    rpc("alignment.set", corners=[[0.1, 0], [1, 0.1], [0.9, 1], [0, 0.9]], flip_h=True)
    rpc("master.set", name="brightness", value=0.5, leg="live")
    rpc("master.set", name="dimmer", value=0.5)
    usual, scanner = rpc.picture(), engine.connect()
    bits = np.stack([np.asarray(picture) for picture in outputs(scanner)[2:-2]])
    assert set(np.unique(bits)) == {0, 255}
    assert (bits[::2] == 255 - bits[1::2]).all()
    columns = (SIZE[0] - 1).bit_length()
    for code, place, side in zip(np.split(bits[::2] > 0, [columns]), PROJECTOR.pixels(), SIZE, strict=True):
        number = sum(bit * 2**power for power, bit in enumerate(np.logical_xor.accumulate(code)[::-1]))
        assert (number - (2 ** len(code) - side) // 2 == place - 0.5).all()

    scanner("alignment.setScanPattern", pattern="white")
    engine.connect().socket.close()
    assert rpc.picture().getextrema() == ((255, 255),) * 3
    scanner.socket.close()
    eventually(lambda: rpc.picture() == usual, "the show to come back")


def test_a_scan_undoes_a_bump(limn, show, engine, rpc, scan):
    pictures = outputs(rpc)
    before = photograph(limn.folder / "before", PhotoSimulator(WALL, PROJECTOR, CAMERA), pictures)
    assert "no stored scan" in scan("align", before, fails=True)
    for name in ("surface", "residual"):
        write(show / f"scan/{name}.png", "mine")
    scan("surface", before)
    surface = np.asarray(Image.open(show / "scan/surface.png").convert("L"))
    truth = WALL.albedo_at(PROJECTOR.hits(WALL, *PROJECTOR.pixels())) ** (1 / 2.2)
    assert np.corrcoef(truth.ravel(), surface.ravel())[0, 1] > 0.9

    after = photograph(
        limn.folder / "after", PhotoSimulator(WALL, BUMPED, PUT_BACK, ambient=0.15, seed=1), pictures
    )
    untouched = rpc("alignment.get")
    found = scan("align", after, "--json")
    assert rpc("alignment.get") == untouched
    scan("align", after, "--apply")
    kept = {path.name: path.read_text() for path in (show / "scan").glob("*-kept*")}
    assert kept == {"surface-kept.png": "mine", "residual-kept.png": "mine"}

    # The picture's pixel that belongs where each of the bumped projector's now lands.
    wanted = np.stack(PROJECTOR.sees(BUMPED.hits(WALL, *BUMPED.pixels())))
    is_inside = sample(np.ones(SIZE[::-1]), *wanted) == 1
    bump = np.linalg.norm(wanted - BUMPED.pixels(), axis=0)[is_inside]
    miss = np.linalg.norm((source_of_each_pixel(rpc) - wanted + 16) % 32 - 16, axis=0)[is_inside]
    rms = np.sqrt(np.nanmean(miss**2))
    print(
        f"a bump of {np.sqrt(np.mean(bump**2)):.1f} px RMS is undone to {rms:.2f}, at worst {np.nanmax(miss):.2f}; {found}"
    )
    assert np.isnan(miss).mean() < 0.005
    assert rms < 1
    assert found["moved_px"] == pytest.approx(np.sqrt(np.mean(bump**2)), rel=0.15)
    assert bump.mean() > 8

    aligned, picture = rpc("alignment.get"), rpc.picture()
    engine.stop()
    assert [path.name for path in show.root.glob("alignment-field-*")] == [
        show.json("alignment.json")["field"]
    ]
    again = limn.play(show)
    rpc = again.connect()
    assert rpc("alignment.get")["field"] == aligned["field"]
    eventually(lambda: rpc.picture() == picture, "the aligned picture")
    assert rpc("alignment.set", **aligned)["field"] == aligned["field"]
    assert limn.run("scan", "undo", "--ws-addr", again.address).returncode == 0
    assert rpc("alignment.get") == untouched
    eventually(lambda: not list(show.root.glob("alignment-field-*")), "the field's file to go")


def test_a_bad_scan_says_what_to_change_and_changes_nothing(limn, show, rpc, scan):
    pictures, plain_wall = outputs(rpc), Wall(has_markings=False)
    good = photograph(limn.folder / "good", PhotoSimulator(plain_wall, PROJECTOR, CAMERA), pictures)
    scan("surface", good)
    before = rpc("alignment.get"), files_in(show / "scan")

    def altered(name, change):
        folder = shutil.copytree(good, limn.folder / name)
        for number in range(1, len(pictures) + 1):
            file = folder / f"IMG_{number}.jpg"
            change(number, Image.open(file)).save(file)
        return folder

    dark = altered("dark", lambda _, photo: photo.point(lambda value: value // 24))
    assert "too dark" in scan("align", dark, "--apply", fails=True)
    moved = altered("moved", lambda number, photo: photo.rotate(0, translate=(4 * (number > 20), 0)))
    assert "moved" in scan("surface", moved, fails=True)
    assert "--same-camera" in scan(
        "align", altered("elsewhere", lambda _, photo: ImageOps.mirror(photo)), "--apply", fails=True
    )
    (dark / "IMG_7.jpg").unlink()
    assert f"has {len(pictures) - 1} photos" in scan("surface", dark, fails=True)
    assert (rpc("alignment.get"), files_in(show / "scan")) == before
    assert scan("align", good, "--same-camera", "--json")["moved_px"] < 0.2


def test_a_video_is_read_wherever_the_sequence_is_in_it(limn, show, rpc, scan):
    if not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg")
    pictures, simulator = outputs(rpc), PhotoSimulator(WALL, PROJECTOR, CAMERA)
    # A show that flashes, before and after.
    photos = [np.asarray(simulator.photo(picture)) for picture in pictures]
    flashes = [photos[0], photos[1], photos[1], photos[4]] * 3
    frames = flashes + [photos[int(at / 3.4)] for at in range(int(3.4 * len(photos)))] + flashes

    def film(name, frames):
        raw = ["-f", "rawvideo", "-pix_fmt", "gray", "-s", "{}x{}".format(*CAMERA_SIZE), "-i", "-"]
        subprocess.run(
            ["ffmpeg", "-v", "error", *raw, "-c:v", "mpeg4", "-q:v", "3", limn.folder / name],
            input=np.stack(frames).tobytes(),
            check=True,
        )
        return name

    assert scan("surface", film("whole.mp4", frames), "--json")["residual_px"] < 0.5 * ZOOM
    assert "whole sequence" in scan("surface", film("cut.mp4", frames[:-30]), fails=True)


def test_a_live_camera_is_shown_the_patterns(engine, rpc, scan):
    simulator, eye = PhotoSimulator(WALL, PROJECTOR, CAMERA), engine.connect()
    stills = {}
    for picture in [*outputs(rpc), rpc.picture().convert("L")]:
        simulator.photo(picture).save(file := io.BytesIO(), "JPEG", quality=90)
        stills[picture.tobytes()] = file.getvalue()

    class Camera(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace;boundary=frame")
            self.end_headers()
            with contextlib.suppress(OSError):
                while True:
                    jpeg = stills[eye.picture().convert("L").tobytes()]
                    self.wfile.write(
                        b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n"
                        % (len(jpeg), jpeg)
                    )

    with http.server.HTTPServer(("127.0.0.1", 0), Camera) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        # The hold must outlast this camera's lag, which grows on a busy machine.
        found = scan("surface", "--camera", f"http://127.0.0.1:{server.server_port}/", "--hold", 1, "--json")
    assert found["residual_px"] < 0.5 * ZOOM
    rpc.sees("output", RED)


@pytest.mark.parametrize(("name", "value"), [("blackout", True), ("dimmer", 0)])
def test_a_scan_of_a_dark_output_is_refused_with_the_cause(rpc, scan, name, value):
    rpc("master.set", name=name, value=value)
    assert f"the {name} is" in scan("project", fails=True)
