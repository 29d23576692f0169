"""The JSON Schemas accept exactly what `limn check` has no word against.

Good samples use every key. Each of their values is then spoiled in turn, and the schema and the loader must agree.
"""

import copy
import itertools
import json
import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource
from shows import RED, plain, scene, tint, write

ROOT = Path(__file__).resolve().parents[2]
SCHEMAS = {file.name: json.loads(file.read_text()) for file in ROOT.glob("schemas/*.schema.json")}
REGISTRY = Registry().with_resources((name, Resource.from_contents(each)) for name, each in SCHEMAS.items())
FILES = {
    "scene": "scene.json",
    "descriptor": "effects/own/descriptor.json",
    "pack": "pack/pack.json",
    "playlist": "playlist.json",
    "cues": "cues.json",
    "projectors": "projectors.json",
    "outputs": "outputs.json",
    "fixtures": "fixtures.json",
}
# The keys of the scene schema that only a look may have.
LOOK_ONLY = {"overrides"}
REMOVED = object()
SPOILERS = [REMOVED, None, True, False, "?", -2, 0.5, 200, [], {}]
# These complaints depend on the rest of the show, so no schema can make them.
BEYOND_A_SCHEMA = re.compile(
    r'unknown (layer id|tag|group|effect|binding|scalar input|input of the effect) "(?!bloom|crt)'
    r"|is never heard"
    r"|is not a timed piece|duplicate binding id|is used twice|also a binding's id|source_box: is empty|/\?(\.json)?: |wgsl: line"
    r"| overlaps |to the same receiver"
)

DRIVERS = [
    {"driver": "const", "value": 1, "range": [0, 2], "shape": None, "seed": 0},
    {"driver": "clock.bars", "n": 4, "shape": "random", "seed": 3},
    {"driver": "clock.beats", "n": 2},
    {"driver": "clock.phase", "rate": 0.5},
    {"driver": "clock.time"},
    {"driver": "clock.integrate", "rate": {"driver": "audio.band", "band": "LOW"}, "shape": "sine"},
    {"driver": "audio.band", "band": "mid"},
    {"driver": "audio.onset", "band": "high", "decay": 0.2, "ramp": 1},
    {"driver": "ui.slider", "name": "level", "default": 1},
    {"driver": "midi.note", "note": 60, "channel": 1, "ramp": 1}
    | {"attack": 0, "decay": 1, "sustain": 0.5, "release": 1},
    {"driver": "midi.cc", "cc": 7, "channel": 16, "default": 1},
    {"driver": "dmx", "universe": 0, "channel": 511, "fine": True, "default": 1},
    {"driver": "osc.value", "address": "/a", "index": 63, "default": 1},
    {"driver": "osc.trigger", "address": "/a", "decay": 1, "ramp": 1},
    {"driver": "keys", "unit": "beats", "keys": [{"at": 1, "value": 0, "ease": "hold"}]},
    {"driver": "clock.time", "curve": [{"at": 0, "value": 1}], "scale": 2, "clamp": [0, 1]},
]
COLOR_KEYS = [{"at": 0, "value": "#f80"}]
IMAGES = [
    {"clip": "pack/masks/left.png", "rate": -1, "placement": "canvas", "fit": "cover"},
    {"clip": "pack/masks", "fps": 12, "start": 2, "loop": False, "sound": False},
    {
        "generator": "terrain",
        "preset": "kuro",
        "speed": "slow",
        "crtIntensity": 1,
        "seed": 7,
        "placement": "region",
    },
    {"layerRef": "wash"},
    {"surface": "photo", "placement": "region", "fit": "cover"},
    {"text": "Open", "font": "a.ttf", "align": "left", "placement": "plane"},
]
SELECTORS = [
    {"all": True, "pick": {"mode": "random_static"}},
    {"id": "left", "pick": {"mode": "random_each", "rate": {"driver": "clock.bars"}}},
    {"tag": "wall"},
    {"group": "side"},
]
INPUTS = [
    {"name": "a", "type": "float", "default": 1, "min": 0, "max": 2, "step": 0.1}
    | {"unit": "s", "widget": "slider", "description": "A."},
    {"name": "b", "type": "color", "default": [1, 0, 0]},
    {"name": "c", "type": "image"},
]
DESCRIPTOR = {
    "name": "own",
    "description": "Red.",
    "bounds": "mask",
    "reach": 0.1,
    "origin": "base",
    "audio": [],
}
LIT = {"id": "lit", "select": {"all": True}, "effect": "flash"}
CALL = {"look": "calm", "fade": 1, "rewind": True}
LAYER = {"id": "a", "mask": "masks/left.png"}

# For each list that a file has: its kind, its key, and entries as (what is kept, what is spoiled).
FIXTURE = {"id": "door", "universe": 1, "channel": 1}
PROJECTOR = {"id": "main", "host": "192.0.2.10", "port": 4352, "password": "secret"}
OUTPUT = {
    "id": "a",
    "display": 1,
    "view": [0, 0, 1, 1],
    "gain": [1, 1, 2],
    "gamma": 2,
    "black": 0,
    "enabled": True,
}
LISTS = {
    "bindings": (
        "scene",
        "bindings",
        [({}, LIT | {"params": {}, "opacity": 1, "origin": [0.5, 1]})]
        + [(LIT, {"opacity": driver}) for driver in DRIVERS]
        + [(LIT, {"params": {"color": {"driver": "keys", "keys": COLOR_KEYS}}})]
        + [(LIT, {"select": select}) for select in SELECTORS]
        + [(LIT, {"effect": DESCRIPTOR | {"inline": True, "wgsl": plain(RED), "inputs": INPUTS}})],
    ),
    "images": (
        "scene",
        "bindings",
        [(LIT | {"effect": "videoClip"}, {"params": {"image": each}}) for each in IMAGES],
    ),
    "post": (
        "scene",
        "post",
        [
            ({}, {"id": "a", "effect": "bloom", "select": {"all": True}, "opacity": 1, "origin": "centroid"}),
            ({"id": "a", "effect": "bloom"}, {"params": {"strength": 1, "threshold": 0, "radius": 1}}),
            (
                {"id": "a", "effect": "crt"},
                {"params": {"scanlines": 1, "chroma": 0, "vignette": 1, "glitch": 1}},
            ),
        ],
    ),
    "markers": ("scene", "markers", [({}, {"at": 1, "name": "drop"})]),
    "layers": (
        "pack",
        "layers",
        [
            ({}, LAYER | {"label": "A", "tags": ["wall"], "z": 1, "area_px": 9, "parent": "b"}),
            (LAYER, {"bbox": [0, 0, 9, 9], "centroid": [4, 4], "source_box": [-9, 0, 99, 9]}),
        ],
    ),
    "groups": ("pack", "groups", [({}, {"id": "pair", "members": ["left"]})]),
    "entries": (
        "playlist",
        "entries",
        [({}, CALL | {"bars": 4}), ({"look": "calm"}, {"minutes": 0.5}), ({"look": "calm"}, {"seconds": 9})],
    ),
    "schedule": (
        "playlist",
        "schedule",
        [
            ({}, CALL | {"at": "21:00", "seconds": 9, "days": ["Fri"]}),
            (
                {"look": "calm", "bars": 1},
                {"every_minutes": 15, "from": "Sunset + 0:20", "until": "sunrise-1:00"},
            ),
        ],
    ),
    "fixtures": (
        "fixtures",
        "fixtures",
        [
            ({}, FIXTURE | {"type": "rgbw", "region": {"tag": "wall"}, "gain": [1, 2, 1], "gamma": 2.2}),
            (FIXTURE, {"channels": ["dimmer", 255], "point": [0, 1], "radius": 0.1, "gain": 2}),
            (FIXTURE, {"order": "grb", "strip": [[0, 0], [1, 1]], "pixels": 9, "wrap": True}),
        ],
    ),
    "send": (
        "fixtures",
        "send",
        [
            ({}, {"protocol": "sacn", "port": 9, "priority": 9, "universes": [1], "address": "192.0.2.1"}),
            ({}, {"protocol": "artnet", "host": "192.0.2.2"}),
        ],
    ),
    "projectors": ("projectors", "projectors", [({}, PROJECTOR)]),
    "cues": (
        "cues",
        "cues",
        [
            ({}, CALL | {"on": {"note": 60, "channel": 1}, "quantize": "bar", "bars": 4}),
            ({"look": "calm"}, {"on": {"cc": 7}, "minutes": 1}),
            ({"look": "calm", "on": {"cc": 7}}, {"seconds": 1}),
            ({}, {"on": {"osc": "/a"}, "playlist": "next"}),
            ({"look": "calm"}, {"on": {"program": 0, "channel": 16}}),
            ({"on": {"cc": 7}}, {"master": "dimmer", "range": [0, 1], "leg": "design"}),
            ({"look": "calm"}, {"on": {"dmx": 1, "universe": 10, "fine": True, "levels": [0, 255]}}),
            ({"on": {"note": 1}}, {"master": "blackout", "value": 1}),
            ({"on": {"cc": 7}}, {"slider": "level", "value": 1}),
            ({"on": {"cc": 7}}, {"binding": "wash", "param": "@mute"}),
        ],
    ),
}
GOOD = {
    "scene": json.loads(scene(tint(RED), post=[], projectorCalibration=None)),
    "descriptor": DESCRIPTOR | {"inputs": INPUTS},
    "pack": {"version": 1, "projector_resolution": [64, 32], "layers": [LAYER | {"id": "left"}], "groups": []}
    | {"surface": "masks/left.png", "source_capture": None, "references": {}},
    "playlist": {"version": 1, "shuffle": True, "hours": {"on": "9:30", "off": "24:00:00"}}
    | {"days": ["sat"], "place": {"lat": 52, "lon": 5}, "entries": [CALL | {"bars": 1}]},
    "cues": {"version": 1, "cues": []},
    "outputs": {"version": 1, "outputs": [OUTPUT, {"id": "b", "stack": "a", "gain": 0.5, "gamma": "sRGB"}]},
    "fixtures": {"version": 1, "rate": 30, "delay_ms": 40, "receive": {"protocol": "sacn", "universes": [9]}},
    "projectors": {"version": 1, "warm_up_minutes": 5, "off_after_minutes": 0.5, "projectors": []},
}
BAD = [
    ("scene", {"version": 3}),
    ("scene", {"highlights": "soft"}),
    ("scene", {"pack": None}),
    ("scene", {"transport": {"bpm": "fast"}}),
    ("scene", {"length": 0}),
    ("scene", {"length": 9, "transport": {"first_beat": "0:01"}}),
    ("scene", {"sound": True}),
    ("scene", {"sound": {"volume": 1}}),
    ("scene", {"bindings": [LIT | {"opacity": {"driver": "keys", "keys": COLOR_KEYS}}]}),
    ("scene", {"bindings": [LIT | {"params": {"color": "#12345"}}]}),
    ("scene", {"bindings": [LIT | {"params": {"color": [1, 1]}}]}),
    ("scene", {"bindings": [LIT | {"select": {"all": True, "id": "left"}}]}),
    ("scene", {"bindings": [LIT | {"opacity": {"driver": "clock.time", "shape": "sine"}}]}),
    (
        "scene",
        {"bindings": [LIT | {"select": {"all": True, "pick": {"mode": "random_each", "rate": DRIVERS[5]}}}]},
    ),
    ("scene", {"bindings": [LIT | {"id": f"b{i}"} for i in range(1025)]}),
    ("scene", {"post": [{"id": f"p{i}", "effect": "crt"} for i in range(17)]}),
    ("descriptor", {"inputs": [{"name": f"i{i}", "type": "f32"} for i in range(17)]}),
    ("descriptor", {"inputs": [{"name": f"i{i}", "type": "rgba"} for i in range(9)]}),
    ("descriptor", {"inputs": [{"name": f"i{i}", "type": "image"} for i in range(5)]}),
    ("pack", {"version": None}),
    ("pack", {"projector_resolution": [16385, 32]}),
    ("pack", {"layers": []}),
    ("playlist", {"entries": []}),
    ("playlist", {"shuffle": 1}),
    ("playlist", {"days": []}),
    ("playlist", {"place": {"lat": 151, "lon": -34}}),
    ("playlist", {"hours": {"on": "sunset+20", "off": "1:00"}}),
    ("playlist", {"schedule": [CALL | {"bars": 1, "at": "21:00", "every_minutes": 5}]}),
    ("playlist", {"hours": {"on": "24:01", "off": "1:00"}}),
    ("playlist", {"entries": [CALL | {"bars": 1, "minutes": 1}]}),
    ("playlist", {"entries": [{"look": "../calm", "bars": 1}]}),
    ("cues", {"cues": None}),
    ("outputs", {"outputs": []}),
    *(
        ("outputs", {"outputs": [OUTPUT | bad]})
        for bad in ({"id": ".a"}, {"view": [0, 0, 2, 1]}, {"gain": [1, 1]}, {"gamma": "tv"}, {"black": 1})
    ),
    ("fixtures", {"rate": 45}),
    ("fixtures", {"delay_ms": -1}),
    ("fixtures", {"receive": {"protocol": "sacn"}}),
    ("fixtures", {"fixtures": [FIXTURE | {"region": "left", "point": [0, 0]}]}),
    ("fixtures", {"fixtures": [FIXTURE | {"region": "left", "pixels": 2}]}),
    ("fixtures", {"fixtures": [FIXTURE | {"region": "left", "type": "rgb", "channels": [0]}]}),
    ("projectors", {"projectors": None}),
    ("projectors", {"warm_up_minutes": -1}),
    ("cues", {"cues": [{"on": {"cc": 7, "note": 60}, "playlist": "next"}]}),
    ("cues", {"cues": [{"on": {"cc": 7}, "master": "dimmer", "slider": "level"}]}),
]


def is_valid(kind, document):
    return Draft202012Validator(SCHEMAS[f"{kind}.schema.json"], registry=REGISTRY).is_valid(document)


def places(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def with_value(whole, path, value):
    parent = whole = copy.deepcopy(whole)
    for key in path[:-1]:
        parent = parent[key]
    if value is REMOVED:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return whole


def spoiled(entry):
    for path, value in places(entry):
        # A schema does not know the type of an effect's input.
        is_color_value = path[:2] == ("params", "color") and path[-1] in ("color", "value")
        if path and path != ("params", "image") and not is_color_value:
            yield from (with_value(entry, path, spoiler) for spoiler in SPOILERS)
        if isinstance(value, dict):
            yield with_value(entry, (*path, "?"), 1)


def names_in_the_schemas():
    words = set()
    for path, value in places(SCHEMAS):
        if path[-1:] in (("properties",), ("enum",), ("examples",)):
            words.update(word for word in value if isinstance(word, str))
    return words


def offered_by(complaints):
    """The valid keys or choices that messages list."""
    lists = (re.search(r'unknown .* "\?"; .*[Vv]alid: (.*)', line) for line in complaints)
    return {word for found in lists if found for word in found[1].split(", ")}


@pytest.fixture
def complaints(limn, show):
    """The errors and warnings of a show that has this file."""
    show.set_shader("own", plain(RED))
    write(show / "looks/calm.json", scene())

    def check(kind, document):
        show.set_scene(LIT | {"effect": "own"} if kind == "descriptor" else tint(RED))
        write(show / ("looks/calm.json" if kind == "look" else FILES[kind]), json.dumps(document))
        done = limn.run("check", "--scene", show.scene)
        lines = re.findall(r"(?m)^(?:error|warning): .*(?:\n/.*)*", done.stderr)
        assert done.returncode == 0 or (done.returncode == 1 and lines), done.stderr
        assert "further ones" not in done.stderr
        return [line for line in lines if not BEYOND_A_SCHEMA.search(line)]

    return check


@pytest.mark.parametrize("name", LISTS)
def test_schema_and_loader_agree_on_every_spoiled_value(complaints, name):
    kind, key, samples = LISTS[name]

    def judge(entries):
        """Gives all that the loader said. Many entries share a run, and a complaint's path tells whose it is."""
        said = []
        first = {
            "bindings": [tint(RED)],
            "layers": [LAYER | {"id": "left"}],
            "entries": GOOD["playlist"]["entries"],
        }
        head = first.get(key, [])
        for batch in itertools.batched(entries, 16 if key == "post" else 32):
            lines = complaints(kind, GOOD[kind] | {key: [*head, *batch]})
            for index, entry in enumerate(batch, len(head)):
                own = [line for line in lines if f": {key}[{index}]" in line]
                assert is_valid(kind, GOOD[kind] | {key: [entry]}) == (not own), f"{entry}: {own or 'loads'}"
            said += lines
        return said

    good = [kept | part for kept, part in samples]
    assert judge(good) == []
    offered = offered_by(judge([kept | each for kept, part in samples for each in spoiled(part)]))
    assert offered
    assert offered <= names_in_the_schemas(), "the loader knows a key or a choice that no schema has"


@pytest.mark.parametrize("kind", FILES)
def test_a_whole_file_has_the_keys_that_the_loader_reads(complaints, kind):
    schema = SCHEMAS[f"{kind}.schema.json"]
    Draft202012Validator.check_schema(schema)
    assert is_valid(kind, GOOD[kind])
    assert not is_valid(kind, GOOD[kind] | {"?": 1})
    (only,) = complaints(kind, GOOD[kind] | {"$schema": "any", "?": 1})
    assert offered_by([only]) == set(schema["properties"]) - {"$schema", *LOOK_ONLY}


def test_a_look_may_have_overrides_and_a_scene_file_may_not(complaints):
    def look(overrides):
        return GOOD["scene"] | {"overrides": overrides}

    for good in ({"wash": {"@mute": 1, "@opacity": 0.5}}, {"wash": {"@mute": True}}, {}, None):
        assert is_valid("scene", look(good)) and not complaints("look", look(good)), good
    for bad in (1, [], {"wash": 1}, {"wash": {"@mute": "on"}}, {"wash": {"@opacity": True}}):
        assert not is_valid("scene", look(bad)) and complaints("look", look(bad)), bad
    complaints("look", GOOD["scene"])
    (only,) = complaints("scene", look({"wash": {"@mute": 1}}))
    assert "overrides" in only


@pytest.mark.parametrize("kind", FILES)
def test_both_refuse_a_bad_file(complaints, kind):
    for change in (change for of, change in BAD if of == kind):
        assert not is_valid(kind, GOOD[kind] | change), change
        assert complaints(kind, GOOD[kind] | change), change


def test_the_drivers_are_the_same_in_the_loader_the_schema_and_the_samples(complaints):
    offered = offered_by(
        complaints("scene", GOOD["scene"] | {"bindings": [LIT | {"opacity": {"driver": "?"}}]})
    )
    listed = SCHEMAS["scene.schema.json"]["$defs"]["driver"]["properties"]["driver"]["enum"]
    assert offered == set(listed) == {driver["driver"] for driver in DRIVERS}


def assert_names_its_schema_and_meets_it(file):
    document = json.loads(re.sub(r"(?m)^\s*//.*", "", file.read_text()))
    kind = "scene" if file.parent.name == "looks" else {"evening": "playlist"}.get(file.stem, file.stem)
    named = file.parent / unquote(document["$schema"].removeprefix("file://"))
    assert json.loads(named.read_text()) == SCHEMAS[f"{kind}.schema.json"], file
    assert is_valid(kind, document), file


@pytest.mark.parametrize("folder", ["examples", "effects", "src/hosts/cli/starter"])
def test_every_bundled_file_names_its_schema_and_meets_it(folder):
    machine_files = {".wzrd", "session.json", "alignment.json"}
    files = [file for file in (ROOT / folder).rglob("*.json") if machine_files.isdisjoint(file.parts)]
    assert files
    for file in files:
        assert_names_its_schema_and_meets_it(file)


def test_a_new_show_finds_the_schemas_from_where_it_is(limn):
    assert limn.run("new", "fresh", "--size", "64x32").returncode == 0
    for name in ("scene.json", "effects/glow/descriptor.json"):
        assert_names_its_schema_and_meets_it(limn.folder / "fresh" / name)
