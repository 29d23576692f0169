"""Every bundled effect that moves does so as evenly after day 30 as at the start."""

import json
from itertools import pairwise

import numpy as np
from PIL import Image
from shows import binding, scene
from test_examples import EFFECTS, still

# Five whole weeks, so that every default period has gone round a whole number of times.
DAY_35_S = 35 * 24 * 3600
# An f32 holds that time in steps of 0.25 s. These frames cross one, so what uses it stands still and then jumps.
MOMENTS_S = [4.55 + frame / 30 for frame in range(4)]
CELL = 48

RAW_TIME = """fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    return vec4<f32>(0.5 + 0.5 * sin(6.2831853 * (fract(state.time) + 8.0 * uv.y))) * mask;
}"""
DRIVEN = {
    "flash": {"envelope": {"driver": "clock.bars", "shape": "sine"}},
    "hueCycle": {"phase": {"driver": "clock.integrate", "rate": 0.5}},
    "marquee": {"image": {"clip": "square.png"}},
    "wobble": {"time": {"driver": "clock.phase", "rate": 0.5, "range": [0, 6]}, "amp": 0.02},
}


def steps(limn, names, first_s):
    """By effect, how much its cell changes from each frame to the next."""
    stills = [np.asarray(still(limn, limn.folder / "scene.json", first_s + s), float) for s in MOMENTS_S]
    changes = np.array([np.abs(after - before) for before, after in pairwise(stills)])
    return {name: changes[:, :, CELL * i : CELL * (i + 1)].mean((1, 2, 3)) for i, name in enumerate(names)}


def test_motion_is_as_even_after_day_30_as_at_the_start(limn):
    names = [*(name for name in EFFECTS if name not in ("sign", "tint", "videoClip")), "raw"]
    size = (CELL * len(names), CELL)
    for index, name in enumerate(names):
        mask = Image.new("L", size)
        mask.paste(255, (CELL * index + 8, 8, CELL * (index + 1) - 8, CELL - 8))
        mask.save(limn.folder / f"{name}.png")
    Image.radial_gradient("L").save(limn.folder / "square.png")
    layers = [{"id": name, "mask": f"{name}.png"} for name in names]
    manifest = {"version": 1, "projector_resolution": size, "layers": layers}
    (limn.folder / "pack.json").write_text(json.dumps(manifest))
    bindings = [binding(name, name, {"id": name}, **DRIVEN.get(name, {})) for name in names]
    bindings[-1]["effect"] = {"inline": True, "wgsl": RAW_TIME}
    (limn.folder / "scene.json").write_text(scene(*bindings, pack="."))

    early, late = steps(limn, names, 0), steps(limn, names, DAY_35_S)
    assert [name for name in names if early[name].min() == 0] == []
    # Raw time is there to show that the measure sees a stutter.
    assert [name for name in names if not np.allclose(late[name], early[name], rtol=0.2)] == ["raw"]
