"""Scans of several projectors by one simulated camera, judged by where their rays truly land."""

import itertools
import json
import shutil
import subprocess

import numpy as np
import pytest
from harness import decode, eventually
from packs import files_in
from PIL import Image
from shows import binding, inline, shader, write
from simulated_wall import BarrelLens, ColorCamera, Projector, Wall, sample, scan_of_several

SIZE, CAMERA_SIZE = (384, 240), (720, 320)
LAMPS = {
    "left": {"white": (1, 0.95, 0.8), "zoom": 1.9},
    "right": {"white": (0.66, 0.72, 0.78), "gamma": 2.4, "zoom": 1.8, "is_mirrored": True},
}
PROJECTORS = {
    "left": Projector(SIZE, (-0.8, 0.3, -6), (3, -3.5, 0.5), **LAMPS["left"]),
    "right": Projector(SIZE, (0.9, 0.2, -6), (1, 3, -0.5), **LAMPS["right"]),
}
BUMPED = PROJECTORS | {"right": Projector(SIZE, (0.95, 0.22, -6.05), (1.4, 2.2, 1), **LAMPS["right"])}
CAMERA = BarrelLens(CAMERA_SIZE, (0.7, 0.4, -7), (2, -6, 2), zoom=1.1)
PUT_BACK = BarrelLens(CAMERA_SIZE, (0.58, 0.45, -7.1), (3, -4.5, 0.5), zoom=1.1)
WALL = Wall()


class Rig:
    """An engine with an output for each projector."""

    def __init__(self, limn, show, projectors, size=SIZE):
        outputs = [{"id": id} | ({"gamma": it.gamma} if it.gamma else {}) for id, it in projectors.items()]
        write(show / "outputs.json", json.dumps({"version": 1, "outputs": outputs}))
        self.limn, self.show = limn, show
        self.engine = limn.play(show, "--size", "{}x{}".format(*size), "--frame-cap-hz", 10)
        self.rpc = self.engine.connect()
        self.wait_for_sizes(size)

    def wait_for_sizes(self, size=SIZE):
        """An offscreen output has its size from its first frame on."""
        eventually(lambda: all(it["output"] == list(size) for _, it in self.state().values()), "the sizes")

    def scan(self, *argv, fails=False):
        done = self.limn.run("scan", *argv, "--ws-addr", self.engine.address)
        assert done.returncode == fails, done.stderr
        self.warnings = done.stderr
        return done.stderr if fails else json.loads(done.stdout) if "--json" in argv else done.stdout

    def state(self):
        outputs = self.rpc("outputs.get")["outputs"]
        return {it["settings"]["id"]: (it["settings"], it["alignment"]) for it in outputs}

    def picture(self, output):
        return np.asarray(decode(self.rpc("output.snapshot", output=output)["data_b64"]).convert("RGB"))

    def canvas_uv(self, output, x, y):
        """What an output shows at points of its frame, by the manual's account of its view, corners and field."""
        settings, alignment = self.state()[output]
        at = np.stack([x, y], -1) / alignment["output"]
        at = np.where([alignment["flip_h"], alignment["flip_v"]], 1 - at, at)
        rows, values = [], []
        for (a, b), (u, v) in zip(alignment["corners"], ((0, 0), (1, 0), (1, 1), (0, 1)), strict=True):
            rows += [[a, b, 1, 0, 0, 0, -u * a, -u * b], [0, 0, 0, a, b, 1, -v * a, -v * b]]
            values += [u, v]
        homography = np.append(np.linalg.solve(rows, values), 1).reshape(3, 3)
        source = at @ homography[:, :2].T + homography[:, 2]
        source = source[..., :2] / source[..., 2:]
        if field := self.rpc("alignment.getField", output=output)["field"]:
            offsets = np.reshape(field["offsets"], (field["rows"], field["columns"], 2))
            nodes = np.moveaxis(at.clip(0, 1) * (field["columns"] - 1, field["rows"] - 1) + 0.5, -1, 0)
            source += np.stack([sample(offsets[..., axis], *nodes) for axis in (0, 1)], -1)
        low, high = np.reshape(settings.get("view", (0, 0, 1, 1)), (2, 2))
        return low + source * (high - low)

    def distance_px(self, output, projector, wanted_uv):
        """How far each of an output's pixels is from showing `wanted_uv`, in its own pixels."""
        shown = self.canvas_uv(output, *projector.pixels())
        slopes = np.stack([np.gradient(shown, axis=1), np.gradient(shown, axis=0)], -1)
        return np.linalg.norm(np.linalg.solve(slopes, (wanted_uv - shown)[..., None])[..., 0], axis=-1)

    def worst_overlap_px(self, wall, projectors):
        """The RMS distance between two outputs' pictures on the wall, all over their overlap, for the worst pair."""
        gaps = []
        for a, b, _, in_b, is_shared in overlaps(wall, projectors):
            gaps.append(rms(self.distance_px(a, projectors[a], self.canvas_uv(b, *in_b))[is_shared]))
        return max(gaps)

    def worst_mismatch(self, wall, projectors):
        """By what share two outputs' whites differ on the wall in their overlap, for the worst pair and colour."""
        whites = {}
        for id, projector in projectors.items():
            self.rpc("alignment.setTestPattern", pattern="white", output=id)
            middle = self.picture(id)[projector.size[1] // 2].reshape(-1, 3)
            whites[id] = projector.white * np.median(projector.light_of(middle), axis=0)
            self.rpc("alignment.setTestPattern", pattern="none", output=id)
        ratios = []
        for a, b, points, _, is_shared in overlaps(wall, projectors):
            on_wall = [whites[id] * projectors[id].strength_at(points[is_shared]).mean() for id in (a, b)]
            ratios.append(np.exp(abs(np.log(on_wall[0] / on_wall[1]))).max())
        return max(ratios) - 1


def rms(values):
    return np.sqrt(np.mean(values**2))


def overlaps(wall, projectors):
    """For each pair: where the first one's pixels land, where that is in the second's frame, and which are in it."""
    for (a, first), (b, second) in itertools.combinations(projectors.items(), 2):
        points = first.hits(wall, *first.pixels())
        in_second = second.sees(points)
        if (is_shared := second.covers(*in_second)).any():
            yield a, b, points, in_second, is_shared


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    return ColorCamera(WALL, list(PROJECTORS.values()), CAMERA).photograph_scan(
        tmp_path_factory.mktemp("scan") / "photos"
    )


@pytest.fixture
def rig(limn, show):
    return Rig(limn, show, PROJECTORS)


def assert_light_is_one_picture(rig, projectors):
    """Adds up the engine's own outputs on the wall. The phase of their waves says where each point is."""
    phase = "6.2831853 * (uv.x * 12.0 + uv.y * 3.0)"
    waves = f"return vec4(0.5 + 0.45 * cos({phase}), 0.5 + 0.45 * sin({phase}), 1.0, 1.0) * mask;"
    rig.rpc.load(binding("waves", inline(shader(waves))))
    rig.rpc.cut()
    ((a, b, _, in_b, is_shared),) = overlaps(WALL, projectors)
    uv = rig.canvas_uv(a, *projectors[a].pixels())
    wanted = 2 * np.pi * (12 * uv[..., 0] + 3 * uv[..., 1])

    def misses_px():
        light = {
            id: projectors[id].light_of(rig.picture(id)) / rig.state()[id][0].get("gain", 1) for id in (a, b)
        }
        both = light[a] + np.stack([sample(light[b][..., channel], *in_b) for channel in range(3)], -1)
        wave = (both[..., 0] - both[..., 2] / 2) + 1j * (both[..., 1] - both[..., 2] / 2)
        px_per_turn = 1 / np.linalg.norm(np.gradient(wanted), axis=0)
        return (np.angle(wave * np.exp(-1j * wanted)) * px_per_turn)[is_shared & (both[..., 2] > 0.5)]

    eventually(
        lambda: (misses := misses_px()).size > 0.9 * is_shared.sum() and rms(misses) < 0.5, "one picture"
    )


def test_one_camera_aligns_and_matches_two_projectors_and_puts_one_back(limn, show, photos):
    Image.new("L", (640, 240), 255).save(show / "pack/all.png")
    manifest = {
        "version": 1,
        "projector_resolution": (640, 240),
        "layers": [{"id": "all", "mask": "all.png"}],
    }
    write(show / "pack/pack.json", json.dumps(manifest))
    rig = Rig(limn, show, PROJECTORS)
    rig.rpc("alignment.set", output="right", flip_h=True)
    untouched = rig.state()
    assert "add --apply" in rig.scan("surface", photos)
    assert rig.state() == untouched
    assert (show / "scan/surface-trial.png").exists() and not (show / "scan/surface.png").exists()
    assert "no stored scan" in rig.scan("align", photos, fails=True)

    found = rig.scan("surface", photos, "--apply", "--json")
    gap, mismatch = rig.worst_overlap_px(WALL, PROJECTORS), rig.worst_mismatch(WALL, PROJECTORS)
    print(f"the overlap is good to {gap:.2f} px RMS, and the whites to {mismatch:.1%}; {found}")
    assert gap < 0.5
    assert mismatch < 0.03
    assert np.max([output["gain"] for output in found["outputs"]], axis=0).tolist() == [1, 1, 1]
    assert_light_is_one_picture(rig, PROJECTORS)

    # Each output lights what the picture shows, at about its own resolution, and all of that equally bright.
    surface = np.asarray(Image.open(found["surface"]).convert("L"), np.float32)
    assert list(surface.shape[::-1]) == found["canvas"]
    brightness = []
    for id, projector in PROJECTORS.items():
        uv = rig.canvas_uv(id, *projector.pixels())
        low, high = np.reshape(rig.state()[id][0]["view"], (2, 2))
        assert ((uv > low - 0.002) & (uv < high + 0.002)).all()
        assert 0.95 < np.median(abs(np.gradient(uv[..., 0], axis=1))) * found["canvas"][0] < 1.2
        shown = sample(surface, *np.moveaxis(uv * found["canvas"], -1, 0))
        truth = WALL.albedo_at(projector.hits(WALL, *projector.pixels())) ** (1 / 2.2)
        assert np.corrcoef(truth.ravel(), shown.ravel())[0, 1] > 0.9
        brightness.append(np.median(shown / truth))
    assert brightness[0] == pytest.approx(brightness[1], rel=0.05)

    aligned = rig.state()
    bumped = ColorCamera(WALL, list(BUMPED.values()), PUT_BACK, ambient=0.09, seed=1)
    bump = rig.worst_overlap_px(WALL, BUMPED)
    in_old_frame = PROJECTORS["right"].sees(BUMPED["right"].hits(WALL, *BUMPED["right"].pixels()))
    wanted, was_lit = rig.canvas_uv("right", *in_old_frame), PROJECTORS["right"].covers(*in_old_frame)
    moved = rms(rig.distance_px("right", BUMPED["right"], wanted)[was_lit])
    left, right = rig.scan("align", bumped.photograph_scan(limn.folder / "after"), "--apply", "--json")[
        "outputs"
    ]
    gap, miss = (
        rig.worst_overlap_px(WALL, BUMPED),
        rms(rig.distance_px("right", BUMPED["right"], wanted)[was_lit]),
    )
    print(f"a gap of {bump:.1f} px closes to {gap:.2f}, and the light is back to {miss:.2f} from {moved:.1f}")
    assert (left["has_moved"], right["has_moved"]) == (False, True)
    assert right["moved_px"] == pytest.approx(moved, rel=0.15)
    assert rig.state()["left"] == aligned["left"]
    assert bump > 4
    assert max(gap, miss) < 0.5
    assert rig.worst_mismatch(WALL, BUMPED) < 0.03
    rig.scan("undo")
    assert rig.state() == aligned


def test_a_second_projector_joins_the_canvas_of_the_first_and_an_undo_takes_all_back(show, rig, photos):
    outputs = [
        {"id": "left", "view": [0, 0, 0.55, 1]},
        {"id": "right", "gamma": 2.4, "gain": [0.5, 0.5, 0.5]},
        {"id": "spare", "stack": "right", "enabled": False},
    ]
    rig.rpc("outputs.set", outputs=outputs)
    rig.wait_for_sizes()
    corners = [[0.02, 0], [1, 0.04], [0.97, 1], [0, 0.95]]
    rig.rpc("alignment.set", output="left", corners=corners)
    before = rig.state()
    assert 'did you mean "left"' in rig.scan("surface", photos, "--keep", "lefy", fails=True)
    found = rig.scan("surface", photos, "--keep", "left", "--apply", "--json")
    assert found["canvas"] == rig.rpc("outputs.get")["canvas"]
    assert rig.state()["left"][1] == before["left"][1]
    assert rig.state()["left"][0]["view"] == pytest.approx([0, 0, 0.55, 1])
    assert show.json("outputs.json")["outputs"][0]["view"] == [0, 0, 0.55, 1]
    assert rig.state()["spare"][0]["view"] == [0, 0, 1, 1] != rig.state()["right"][0]["view"]
    assert rig.worst_overlap_px(WALL, PROJECTORS) < 0.5
    assert "nothing to put back" in rig.scan("align", photos, "--same-camera", "--apply")

    applied = rig.state(), show.contents("scan/reference.cbor")
    rig.scan("undo")
    assert (rig.state(), show.contents("scan/reference.cbor")) == (before, [])
    rig.scan("undo")
    assert (rig.state(), show.contents("scan/reference.cbor")) == applied
    (show / "scan/before.cbor").unlink()
    assert "before.cbor" in rig.scan("undo", fails=True)
    assert (rig.state(), show.contents("scan/reference.cbor")) == applied
    halfway = json.dumps(
        {"outputs": [{"id": "left", "gain": [0.1] * 3, "alignment": {"corners": [[0, 0]] * 4}}]}
    )
    write(show / "scan/before.json", halfway)
    assert "nothing was changed" in rig.scan("undo", fails=True)
    assert show.text("scan/before.json") == halfway
    bare = json.dumps({"corners": corners})
    for damaged in ("[]", '{"outputs": [3]}', '{"outputs": [{"id": "left", "alignment": 3}]}', bare):
        write(show / "scan/before.json", damaged)
        assert "before.json" in rig.scan("undo", fails=True)
    assert rig.state() == applied[0]


def test_an_output_that_is_not_enabled_still_shares_the_stored_scan(limn, show, rig):
    alone = ColorCamera(WALL, [PROJECTORS["left"]], CAMERA).photograph_scan(limn.folder / "alone")
    # One output alone shows no greys, and no black and white after them.
    for photo in sorted(alone.iterdir(), key=lambda file: int(file.stem[4:]))[-7:]:
        photo.unlink()
    rig.rpc("outputs.set", outputs=[{"id": "left"}])
    rig.scan("surface", alone)
    stored = show.contents("scan/reference.cbor")
    rig.rpc("outputs.set", outputs=[{"id": "left", "view": [0, 0, 0.55, 1]}])
    assert "is of the view [0, 0, 1, 1]" in rig.scan("align", alone, "--apply", fails=True)
    rig.rpc("outputs.set", outputs=[{"id": "right", "enabled": False}, {"id": "left"}])
    assert "the stored scan is of one output" in rig.scan("align", alone, fails=True)
    rig.rpc("alignment.set", output="left", flip_h=True)
    Image.new("L", (64, 32)).save(show / "keep-out.png")
    assert "add --apply" in rig.scan("surface", alone)
    assert "the keep-out covers another part" in rig.warnings and '"right" is not enabled' in rig.warnings
    assert show.contents("scan/reference.cbor") == stored


def test_on_a_plain_wall_the_bumped_output_is_named_and_meets_its_neighbour(limn, rig):
    wall = Wall(has_markings=False)
    # White is clipped, so the greys give the gains.
    before = ColorCamera(wall, list(PROJECTORS.values()), CAMERA, exposure=3.5, ambient=0.02)
    rig.scan("surface", before.photograph_scan(limn.folder / "before"), "--apply")
    assert (np.asarray(Image.open(limn.folder / "before/IMG_1.jpg"))[120:200, 320:380] > 245).all()
    assert rig.worst_mismatch(wall, PROJECTORS) < 0.03
    after, aligned = (
        ColorCamera(wall, list(BUMPED.values()), PUT_BACK).photograph_scan(limn.folder / "after"),
        rig.state(),
    )
    assert "--output" in rig.scan("align", after, "--apply", fails=True)
    assert rig.state() == aligned
    assert "Put back: right." in rig.scan("align", after, "--output", "right", "--apply")
    assert rig.state()["left"] == aligned["left"]
    assert rig.worst_overlap_px(wall, BUMPED) < 0.5


def test_a_video_is_read_and_a_bad_scan_is_named_and_changes_nothing(limn, show, rig, photos):
    if not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg")
    count = len(list(photos.iterdir()))

    def altered(name, change):
        folder = shutil.copytree(photos, limn.folder / name)
        for number in range(count // 2, count + 1):
            change(number, folder / f"IMG_{number}.jpg")
        return folder

    def film(folder):
        pictures = ["-framerate", "2.9", "-i", folder / "IMG_%d.jpg", "-vf", "fps=10,tpad=start=7:stop=7"]
        video = folder.with_name(f"{folder.name}.mp4")
        subprocess.run(["ffmpeg", "-v", "error", *pictures, "-c:v", "mpeg4", "-q:v", "2", video], check=True)
        return video

    rig.scan("surface", film(altered("whole", lambda *_: None)), "--apply")
    assert rig.worst_overlap_px(WALL, PROJECTORS) < 0.5
    assert rig.worst_mismatch(WALL, PROJECTORS) < 0.03

    before = rig.state(), files_in(show / "scan")
    hidden = altered(
        "hidden", lambda number, file: number < count and shutil.copy(photos / "IMG_2.jpg", file)
    )
    for command, source in (("surface", film(hidden)), ("align", hidden)):
        assert 'the output "right": the scan is too dark' in rig.scan(command, source, "--apply", fails=True)
    knocked = altered("knocked", lambda _, file: Image.open(file).rotate(0, translate=(3, 0)).save(file))
    assert "moved by" in rig.scan("surface", knocked, "--apply", fails=True)
    (hidden / "IMG_7.jpg").unlink()
    wrong = f"has {count - 1} photos, but a scan of left (384x240) and right (384x240) has {count}"
    assert wrong in rig.scan("surface", hidden, "--apply", fails=True)
    assert (rig.state(), files_in(show / "scan")) == before


def test_the_patterns_go_to_each_enabled_output_in_turn(limn, show):
    rig = Rig(limn, show, dict.fromkeys(("left", "spare", "right"), PROJECTORS["left"]), size=(4, 2))
    outputs = [{"id": "left", "gain": [0.5, 0.5, 0.5]}, {"id": "spare", "enabled": False}, {"id": "right"}]
    rig.rpc("outputs.set", outputs=outputs)
    steps = list(scan_of_several([(4, 2)] * 2))
    argv = [limn.program, "scan", "project", "--step", "--ws-addr", rig.engine.address]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(argv, env=limn.environment, text=True, bufsize=1, **pipes) as project:
        for number, (lit, levels) in enumerate(steps, 1):
            assert f"photo {number} of {len(steps)}," in project.stdout.readline()
            for index, id in enumerate(("left", "right")):
                assert (rig.picture(id) == levels[..., None] * (index == lit)).all()
            project.stdin.write("\n")
    assert project.returncode == 0
