"""Checks replies and events against schemas/protocol.json. The client checks all that it receives.

The schema is compiled once into shapes, because a general validator is too slow for every telemetry event.
A shape is a `Shape`, a dict (an object with exactly those keys), a type (any value of it) or a literal.
"""

import json
import math
from pathlib import Path

PROTOCOL = json.loads((Path(__file__).resolve().parents[2] / "schemas/protocol.json").read_text("utf-8"))


def mismatch(value, shape, path):
    """Says what is wrong with the value, or gives None."""
    if isinstance(shape, dict):
        shape = Object(shape)
    if isinstance(shape, Shape):
        return shape.mismatch(value, path)
    if isinstance(shape, type):
        return None if type(value) is shape else wrong(value, path, f"a {shape.__name__}")
    return None if type(value) is type(shape) and value == shape else wrong(value, path, repr(shape))


def check(value, shape, path):
    problem = mismatch(value, shape, path)
    assert problem is None, problem


def wrong(value, path, expected):
    return f"{path} is {value!r:.300}, not {expected}"


def first(problems):
    return next(filter(None, problems), None)


class Shape:
    def mismatch(self, value, path):
        raise NotImplementedError


class Either(Shape):
    def __init__(self, *shapes):
        self.shapes = shapes

    def mismatch(self, value, path):
        problems = []
        for shape in self.shapes:
            problems.append(mismatch(value, shape, path))
            if problems[-1] is None:
                return None
        return "; or ".join(dict.fromkeys(problems))


class Object(Shape):
    def __init__(self, keys, optional=()):
        self.keys, self.optional = keys, set(optional)
        self.required = keys.keys() - self.optional

    def mismatch(self, value, path):
        if not isinstance(value, dict):
            return wrong(value, path, "an object")
        if not self.required <= value.keys() <= self.keys.keys():
            missing, extra = self.required - value.keys(), value.keys() - self.keys
            return f"{path} lacks {sorted(missing)} and adds {sorted(extra)}"
        return first(mismatch(item, self.keys[key], f"{path}.{key}") for key, item in value.items())


class MapOf(Shape):
    def __init__(self, item):
        self.item = item

    def mismatch(self, value, path):
        if not isinstance(value, dict):
            return wrong(value, path, "an object")
        return first(mismatch(item, self.item, f"{path}.{key}") for key, item in value.items())


class ListOf(Shape):
    def __init__(self, item, min_length, max_length):
        self.item, self.min, self.max = item, min_length, max_length

    def mismatch(self, value, path):
        if not isinstance(value, list) or not self.min <= len(value) <= self.max:
            return wrong(value, path, f"a list of {self.min} to {self.max} items")
        return first(mismatch(item, self.item, f"{path}[{index}]") for index, item in enumerate(value))


class Number(Shape):
    def __init__(self, kind, minimum, maximum):
        self.kind, self.min, self.max = kind, minimum, maximum
        self.types = (int,) if kind == "integer" else (int, float)

    def mismatch(self, value, path):
        if type(value) in self.types and self.min <= value <= self.max:
            return None
        return wrong(value, path, f"{self.kind} from {self.min} to {self.max}")


class RpcError(Shape):
    """An error whose code and details are those of its reason."""

    def __init__(self):
        self.shape = compiled(PROTOCOL["$defs"]["RpcError"])

    def mismatch(self, value, path):
        if problem := mismatch(value, self.shape, path):
            return problem
        name = value["data"]["reason"]
        reason = PROTOCOL["reasons"].get(name)
        if reason is None:
            return wrong(name, f"{path}.data.reason", "a reason of the schema")
        if (value["code"], "details" in value["data"]) != (reason["code"], reason.get("has_details", False)):
            return wrong(value, path, reason)
        if name == "invalid_params" and not value["message"].startswith("params:"):
            return wrong(value["message"], f"{path}.message", 'a text that starts with "params:"')
        return None


KEYWORDS = {"$ref", "properties", "optional", "anyOf", "const", "enum", "type", "additionalProperties"}
KEYWORDS |= {"items", "minItems", "maxItems", "minimum", "maximum", "default", "description"}


def compiled(schema):
    assert schema.keys() <= KEYWORDS, f"nothing checks {schema.keys() - KEYWORDS}"
    if "properties" in schema:
        keys = {key: compiled(value) for key, value in schema["properties"].items()}
        own = Object(keys, schema.get("optional", ()))
        assert own.optional <= keys.keys(), f"{own.optional - keys.keys()} is optional, but is no property"
        return extended(compiled({"$ref": schema["$ref"]}), own) if "$ref" in schema else own
    if "$ref" in schema:
        file, _, name = schema["$ref"].partition("#/$defs/")
        # The engine passes on a show's files as they are written. test_schemas.py tests their schemas.
        return dict if file else compiled(PROTOCOL["$defs"][name])
    if "anyOf" in schema:
        return Either(*map(compiled, schema["anyOf"]))
    if "const" in schema:
        return schema["const"]
    if "enum" in schema:
        return Either(*schema["enum"])
    if isinstance(schema["type"], list):
        return Either(*(compiled(schema | {"type": kind}) for kind in schema["type"]))
    if schema["type"] == "array":
        return ListOf(compiled(schema["items"]), schema.get("minItems", 0), schema.get("maxItems", math.inf))
    if schema["type"] in ("integer", "number"):
        return Number(schema["type"], schema.get("minimum", -math.inf), schema.get("maximum", math.inf))
    if "additionalProperties" in schema:
        return MapOf(compiled(schema["additionalProperties"]))
    return {"string": str, "boolean": bool, "object": dict, "null": None}[schema["type"]]


def extended(base, more):
    """Adds the keys of `more` to an object, or to each of its forms."""
    if isinstance(base, Either):
        return Either(*(extended(form, more) for form in base.shapes))
    return Object(base.keys | more.keys, base.optional | more.optional)


ERROR = RpcError()
METHODS = PROTOCOL["methods"] | PROTOCOL["host_methods"]
PARAMS = {name: compiled(each.get("params", {"properties": {}})) for name, each in METHODS.items()}
RESULTS = {name: compiled(each["result"]) for name, each in METHODS.items()}
PAYLOADS = {name: compiled(each["payload"]) for name, each in PROTOCOL["channels"].items()}
