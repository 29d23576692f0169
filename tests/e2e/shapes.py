"""The exact shape of every result and every telemetry payload. The client checks all that it receives.

A dict has exactly its keys, `[shape]` is a list of any length, a tuple is a list of that length, a type is
any value of it, and anything else stands for itself. `float` is any JSON number.
"""


class Either:
    def __init__(self, *shapes):
        self.shapes = shapes


class MapOf:
    def __init__(self, shape):
        self.shape = shape


def nullable(shape):
    return Either(shape, None)


def mismatch(value, shape, path):
    """What is wrong with the value, or None."""
    wrong = f"{path} is {value!r:.300}"
    if isinstance(shape, Either):
        problems = [mismatch(value, choice, path) for choice in shape.shapes]
        return "; or ".join(dict.fromkeys(problems)) if all(problems) else None
    if isinstance(shape, MapOf):
        keys = value if isinstance(value, dict) else ()
        return mismatch(value, dict.fromkeys(keys, shape.shape), path)
    if isinstance(shape, dict):
        if not isinstance(value, dict):
            return f"{wrong}, not an object"
        if value.keys() != shape.keys():
            return f"{path} lacks {sorted(shape.keys() - value)} and adds {sorted(value.keys() - shape)}"
        return next(filter(None, (mismatch(value[key], shape[key], f"{path}.{key}") for key in shape)), None)
    if isinstance(shape, list | tuple):
        if not isinstance(value, list):
            return f"{wrong}, not a list"
        items = shape * len(value) if isinstance(shape, list) else shape
        if len(items) != len(value):
            return f"{wrong}, not {len(items)} long"
        problems = (mismatch(value[i], item, f"{path}[{i}]") for i, item in enumerate(items))
        return next(filter(None, problems), None)
    if isinstance(shape, type):
        fits = type(value) is shape or (shape is float and type(value) is int)
        return None if fits else f"{wrong}, not a {shape.__name__}"
    return None if type(value) is type(shape) and value == shape else f"{wrong}, not {shape!r}"


def check(value, shape, path):
    problem = mismatch(value, shape, path)
    assert problem is None, problem


OK = {"ok": True}
STAMP = {"epoch": int, "rev": int}
LEG = Either("live", "design")
ACTOR = Either("ui", "agent", "system")
BAND = Either("green", "yellow", "red")
UV = (float, float)
BOX = nullable((int, int, int, int))

LAYER = {
    "id": str,
    "slice": int,
    "mask_path": str,
    "label": nullable(str),
    "tags": [str],
    "bbox": BOX,
    "centroid": nullable(UV),
    "bbox_uv": (float,) * 4,
    "centroid_uv": UV,
    "z": int,
}
PACK = {
    "pack_dir": str,
    "hash": str,
    "width": int,
    "height": int,
    "groups": [{"id": str, "members": [str]}],
    "layers": [Either(LAYER, LAYER | {"source_box": BOX})],
}
FIGURES = {"predicted_p95_ms": float, "band": BAND, "thumbnail_b64": nullable(str)}
PROBE = FIGURES | {"compiled": bool, "verdicts": [FIGURES | {"key": str, "label": str}]}
APPLIED = OK | STAMP | {"leg": "design", "probe": nullable(PROBE)}
APPLY = Either(APPLIED, APPLIED | {"warnings": [str]})
NAMED = {"name": str, "description": nullable(str)}
SCALAR_INPUT = NAMED | {
    "type": "float",
    "default": float,
    "min": nullable(float),
    "max": nullable(float),
    "step": nullable(float),
    "unit": nullable(str),
    "widget": nullable(str),
}
IMAGE_INPUT = NAMED | {"type": "image", "default": type(None)}
COLOR_INPUT = NAMED | {"type": "color", "default": (float,) * 4, "widget": nullable(str)}
EFFECT = NAMED | {
    "origin": Either("centroid", "base", UV, None),
    "kind": Either("user", "builtin"),
    "bounds": Either("mask", "region", "canvas"),
    "inputs": [Either(SCALAR_INPUT, COLOR_INPUT, IMAGE_INPUT)],
}
CHANGE = STAMP | {
    "ts_ms": int,
    "actor": ACTOR,
    "facet": Either("bindings", "effects", "layers"),
    "summary": str,
}
LEG_MASTERS = dict.fromkeys(["brightness", "speed", "saturation", "audioListen"], float)
MASTERS = {"live": LEG_MASTERS, "design": LEG_MASTERS, "crossfade": float, "dimmer": float}
FIELD = {"id": str, "columns": int, "rows": int}
CUT = OK | {"added": [str], "changes": [str], "broken": [str], "pack": PACK, "on_design": bool}
ALIGN = {
    "field": nullable(FIELD),
    "version": 1,
    "enabled": bool,
    "background": str,
    "corners": (UV,) * 4,
    "points": [{"id": str, "anchor": UV, "dest": UV, "radius": float}],
    "flip_h": bool,
    "flip_v": bool,
    "fit": Either("stretch", "fit", "fill"),
    "weights": [UV],
    "output": (int, int),
    "points_max": 64,
    "test_pattern": Either("none", "grid", "border", "corners", "white"),
    "solve_ok": True,
}
THRESHOLDS = {"a_ms": float, "b_ms": float}
CLOCKS = {leg: {"bpm": float, "beats": float} for leg in ("live", "design")}
PICTURE = {"width": int, "height": int, "data_b64": str}
DIAGNOSTIC = {"severity": "error", "message": str} | dict.fromkeys(
    ["line", "column", "end_line", "end_column"], int
)
CONNECTION = {"status": Either("ok", "warn", "down"), "detail": nullable(str)}
FPS = {"fps": float, "presenting": bool}

JPEG = {"encoding": "jpeg", "data_b64": str}
PLAYLIST = {
    "state": Either("stopped", "playing", "paused", "off"),
    "index": nullable(int),
    "look": nullable(str),
    "next": nullable(str),
    "remaining_s": nullable(float),
    "progress": nullable(float),
    "entries": int,
    "skipped": [{"index": int, "look": nullable(str), "message": str}],
}

ERROR = {"code": Either(-32700, -32601, -32000), "message": str}

RESULTS = {
    "hello": OK | STAMP | {"actor": ACTOR},
    "rpc.methods": {"methods": [str]},
    "engine.url": {"urls": [str]},
    "pack.info": PACK,
    "changes.list": STAMP | {"entries": [CHANGE], "note": nullable(str)},
    "identity.setGroups": OK | STAMP | {"pack": PACK},
    "scene.getState": STAMP
    | {"json": str, "text": str, "scene_dir": str, "leg": LEG, "unsaved": bool, "awaits_adoption": bool},
    "scene.load": APPLY,
    "scene.reload": APPLY,
    "scene.save": OK | STAMP | {"path": str},
    "promote": OK | {"state": Either("pending", "ramping"), "fade_ms": float},
    "pull": OK | STAMP,
    "preview.setSource": OK | {"source": LEG},
    "probe.getThresholds": THRESHOLDS,
    "probe.setThresholds": THRESHOLDS,
    "effect.upsert": APPLY,
    "effect.remove": OK | STAMP | {"name": str},
    "effect.describe": Either(
        EFFECT | {"kind": "builtin", "bundled_wgsl": str, "descriptor": dict},
        EFFECT | {"kind": "user", "wgsl": str, "descriptor": nullable(dict)},
        {"effects": [EFFECT]},
    ),
    "wgsl.validate": Either(OK | {"diagnostics": ()}, {"ok": False, "diagnostics": (DIAGNOSTIC,)}),
    "param.set": Either(
        OK | {"name": str, "value": float, "leg": LEG},
        OK | {"binding": str, "param": str, "value": nullable(float), "leg": LEG},
    ),
    "param.list": {"sliders": MapOf(float), "overrides": MapOf(MapOf(float)), "leg": LEG},
    "master.set": Either(
        OK | {"name": Either(*LEG_MASTERS, "audio_listen"), "value": float, "leg": LEG},
        OK | {"name": Either("crossfade", "dimmer"), "value": float},
    ),
    "master.list": MASTERS,
    "transport.set": OK | CLOCKS,
    "session.save": OK | {"path": str},
    "pack.masks": {"width": int, "height": int, "layers": [{"id": str, "box": BOX, "data_b64": str}]},
    "pack.surface": Either(PICTURE | JPEG, dict.fromkeys(PICTURE | JPEG)),
    "effect.thumbnail": JPEG,
    **dict.fromkeys(["pack.map", "scene.frame", "scene.contactSheet"], PICTURE | JPEG),
    "pack.select": PICTURE | {"encoding": "png"},
    "pack.edit": CUT,
    "pack.import": CUT,
    "media.list": {"clips": [{"path": str, "bytes": int}]},
    "media.upload": OK | {"path": nullable(str)},
    "look.list": {"looks": [{"name": str, "has_thumbnail": bool}]},
    "look.thumbnail": JPEG,
    "look.save": OK | {"name": str, "path": str},
    "look.remove": OK | {"name": str},
    "look.load": APPLY,
    "look.play": OK | {"name": str},
    "playlist.get": {"playlist": nullable(dict), "path": str},
    "playlist.set": OK | {"path": str},
    **{f"playlist.{verb}": PLAYLIST for verb in ("status", "start", "next", "pause", "resume", "stop")},
    "cues.get": {"cues": [dict]},
    "cues.set": OK | {"path": str},
    "preview.stream": OK,
    "output.snapshot": PICTURE | {"encoding": "png"},
    "alignment.get": ALIGN,
    "alignment.set": ALIGN,
    "alignment.reset": ALIGN,
    "alignment.setTestPattern": ALIGN,
    "alignment.getField": {"field": nullable(FIELD | {"offsets": [float]})},
    "alignment.setScanPattern": OK | {"output": (int, int)},
    "telemetry.channels": {"channels": [str]},
    "telemetry.subscribe": OK | {"subscription_id": int, "channels": [str]},
    "telemetry.unsubscribe": OK,
}

DRIVER = {
    "binding_id": str,
    "param_name": str,
    "source": str,
    "value": float,
    "affects": int,
    "overridden": bool,
}

PAYLOADS = {
    "preview": PICTURE | {"encoding": "jpeg"},
    "hot_reload": {
        **STAMP,
        "target": str,
        "ok": bool,
        "elapsed_ms": float,
        "message": nullable(str),
        "probe": nullable(PROBE),
        "actor": ACTOR,
    },
    "audio_freshness": {"state": Either("fresh", "stale", "down"), "last_packet_ms": int},
    "fps": FPS | {"frame_time_ms": float},
    "log": {"level": Either("error", "warn", "info"), "target": str, "message": str, "ts_ms": int},
    "frame_stats": {
        **FPS,
        **{f"frame_time_ms_p{percent}": float for percent in (50, 95, 99)},
        **dict.fromkeys(["mask_slice_count", "pipeline_count", "pass_count", "pipelines_alive"], int),
        **dict.fromkeys(["frames", "missed_frames", "design_frames", "live_composites"], int),
        "gpu_ms": nullable(float),
        "gpu_ms_by_effect": MapOf(float),
    },
    "drivers": {"drivers": [DRIVER]},
    "audio": {f"{kind}_{band}": float for kind in ("band", "onset") for band in ("low", "mid", "high")},
    "connectivity": dict.fromkeys(["osc", "file_watcher", "ws", "midi"], CONNECTION),
    "masters": MASTERS,
    "deck": {
        "promote": Either("idle", "pending", "ramping"),
        "mix": float,
        "fade_ms": nullable(float),
        "quantize": nullable("bar"),
        "preview_source": LEG,
        "two_leg": True,
    },
    "changes": CHANGE,
    "alignment": ALIGN,
    "transport": CLOCKS,
    "playlist": PLAYLIST,
    "cue": {
        "on": Either({"osc": str}, {"note": int, "channel": int}, {"cc": int, "channel": int}),
        "value": float,
    },
    "library": dict.fromkeys(["looks", "playlist", "cues", "knobs"], int),
}
