"""Generates the app's types and the manual's tables from schemas/protocol.json.

With --check it writes nothing, and fails if a generated file is stale.
"""

import argparse
import json
import re
import sys
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

type Schema = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
TYPES = ROOT / "ui/src/engine/protocol.ts"
MANUAL = ROOT / "docs/protocol.md"
PROTOCOL: Schema = json.loads((ROOT / "schemas/protocol.json").read_text(encoding="utf-8"))
SHAPES: dict[str, Schema] = PROTOCOL["$defs"]
NO_PARAMS: Schema = {"properties": {}}


def shape_name(schema: Schema) -> str:
    """The name of the shape that `$ref` points to. It is empty if that is in another file, or is absent."""
    file, _, name = str(schema.get("$ref", "")).partition("#/$defs/")
    if not file and name and name not in SHAPES:
        sys.exit(f"schemas/protocol.json: there is no shape named {name}")
    return "" if file else name


def literals(schema: Schema) -> list[Any]:
    return [schema["const"]] if "const" in schema else list(schema.get("enum", []))


def keys_of(schema: Schema) -> Iterator[tuple[str, Schema]]:
    """An object's own keys, each with a `?` after it if it is optional."""
    for key, value in schema["properties"].items():
        yield key + "?" * (key in schema.get("optional", [])), value


# The app's types.


TS_LOOKUPS = """export type MethodName = keyof Methods;
export type Params<M extends MethodName> = Methods[M]["params"];
export type Result<M extends MethodName> = Methods[M]["result"];
export type Channel = keyof Channels;"""


def ts_comment(schema: Schema) -> str:
    text = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", schema.get("description", ""))
    lines = textwrap.wrap(text, 100)
    if len(lines) > 1:
        return "/**\n" + "".join(f" * {line}\n" for line in lines) + " */\n"
    return f"/** {text} */\n" if text else ""


def ts_block(members: Iterable[str]) -> str:
    body = ";\n".join(members)
    if "/**" not in body and len(body) < 70:
        return "{ " + body.replace("\n", " ") + " }"
    return "{\n" + textwrap.indent(body, "  ") + ";\n}"


def ts_type(schema: Schema) -> str:
    if "properties" in schema:
        members = [f"{ts_comment(value)}{key}: {ts_type(value)}" for key, value in keys_of(schema)]
        own = ts_block(members) if members else "Record<string, never>"
        return f"{shape_name(schema)} & {own}" if "$ref" in schema else own
    if "$ref" in schema:
        return shape_name(schema)
    if "anyOf" in schema:
        return " | ".join(map(ts_type, schema["anyOf"]))
    if literals(schema):
        return " | ".join(map(json.dumps, literals(schema)))
    kinds = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    return " | ".join(ts_plain_type(kind, schema) for kind in kinds)


def ts_plain_type(kind: str, schema: Schema) -> str:
    if kind == "array":
        item = ts_type(schema["items"])
        if "maxItems" in schema and schema["maxItems"] == schema.get("minItems"):
            return f"[{', '.join([item] * schema['maxItems'])}]"
        return f"{item}[]" if item.isidentifier() else f"Array<{item}>"
    if kind == "object":
        values = schema.get("additionalProperties")
        return f"Record<string, {ts_type(values)}>" if values else "object"
    return "number" if kind == "integer" else kind


def ts_method(name: str, method: Schema) -> str:
    parts = [f"params: {ts_type(method.get('params', NO_PARAMS))}", f"result: {ts_type(method['result'])}"]
    return f'{ts_comment(method)}"{name}": {ts_block(parts)}'


def typescript() -> str:
    # The shapes of a show's files have schemas of their own, and the app's types for them are in showFiles.ts.
    of_files = sorted(name for name, shape in SHAPES.items() if "$ref" in shape and not shape_name(shape))
    methods = (ts_method(*entry) for entry in (PROTOCOL["methods"] | PROTOCOL["host_methods"]).items())
    channels = (f"{ts_comment(c)}{name}: {ts_type(c['payload'])}" for name, c in PROTOCOL["channels"].items())
    reasons = "".join(f'\n  | "{name}"' for name in PROTOCOL["reasons"])
    parts = [
        "// Generated from schemas/protocol.json by scripts/generate_protocol.py. Do not edit.",
        f'import type {{ {", ".join(of_files)} }} from "./showFiles";',
        *(
            f"{ts_comment(shape)}export type {name} = {ts_type(shape)};"
            for name, shape in SHAPES.items()
            if name not in of_files
        ),
        f"/** Why a request was refused. */\nexport type Reason ={reasons};",
        f"interface Methods {ts_block(methods)}",
        f"export interface Channels {ts_block(channels)}",
        TS_LOOKUPS,
    ]
    return "\n\n".join(parts) + "\n"


# The manual's tables.


def md_literal(value: object) -> str:
    return f"`{value}`" if isinstance(value, str) else json.dumps(value)


def md_type(schema: Schema) -> str:
    """Summarises a schema. A plain string, number or boolean gives an empty text."""
    if "properties" in schema:
        own = "{" + ", ".join(md_key(key, value) for key, value in keys_of(schema)) + "}"
        return f"{shape_name(schema)} + {own}" if "$ref" in schema else own
    if "$ref" in schema:
        return shape_name(schema)
    if "anyOf" in schema:
        return " or ".join(map(md_type, schema["anyOf"]))
    if literals(schema):
        return " or ".join(map(md_literal, literals(schema)))
    if "items" in schema:
        return f"[{md_type(schema['items']) or schema['items']['type']}]"
    if "minimum" in schema:
        return f"{schema['minimum']}..{schema.get('maximum', '')}"
    return "null" if schema["type"] == "null" else ""


def md_key(key: str, schema: Schema) -> str:
    kind = "" if schema.get("const") is True else md_type(schema)
    default = f" ({md_literal(schema['default'])})" if "default" in schema else ""
    return f"`{key}`{': ' if kind else ''}{kind}{default}"


def md_key_notes(schema: Schema) -> Iterator[str]:
    """The descriptions of all keys in a schema, at any depth. It does not follow references."""
    for key, value in schema.get("properties", {}).items():
        if "description" in value:
            yield f"`{key}`: {value['description']}"
        yield from md_key_notes(value)
    for inner in schema.get("anyOf", []) + ([schema["items"]] if "items" in schema else []):
        yield from md_key_notes(inner)


def md_notes(entry: Schema, *schemas: Schema) -> str:
    return "<br>".join([entry["description"], *(note for each in schemas for note in md_key_notes(each))])


def md_table(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = ["| " + " | ".join(cells) + " |" for cells in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def method_row(name: str, method: Schema) -> list[str]:
    params, result = method.get("params", {}), method["result"]
    return [f"`{name}`", md_type(params) if params else "", md_type(result), md_notes(method, params, result)]


def channel_row(name: str, channel: Schema) -> list[str]:
    sticky, payload = "Yes" if channel.get("sticky") else "", channel["payload"]
    return [f"`{name}`", channel["sent"], sticky, md_type(payload), md_notes(channel, payload)]


def shape_table(shape: Schema) -> str:
    """Gives one shape a table of its own, with a row for each of its forms or keys."""
    if "anyOf" in shape:
        return md_table(["Form", "Meaning"], ([md_type(f), md_notes(f, f)] for f in shape["anyOf"]))
    return md_table(["Key", "Meaning"], ([md_key(k, v), md_notes(v, v)] for k, v in keys_of(shape)))


def manual(text: str) -> str:
    """Fills each `<!-- generated: NAME -->` block. NAME is a section of the schema, or a shape."""
    block = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    own_tables = {name: shape_table(SHAPES[name]) for _, name, _ in block.findall(text) if name in SHAPES}
    shape_rows = (
        [name, "", shape["description"]]
        if name in own_tables
        else [name, md_type(shape), md_notes(shape, shape)]
        for name, shape in sorted(SHAPES.items())
    )
    tables = own_tables | {
        "methods": md_table(
            ["Method", "Params", "Result", "Notes"],
            (method_row(*entry) for entry in PROTOCOL["methods"].items()),
        ),
        "host_methods": md_table(
            ["Method", "Params", "Result", "Notes"],
            (method_row(*entry) for entry in PROTOCOL["host_methods"].items()),
        ),
        "channels": md_table(
            ["Channel", "Sent", "Sticky", "Payload", "Notes"],
            (channel_row(*entry) for entry in PROTOCOL["channels"].items()),
        ),
        "reasons": md_table(
            ["Reason", "Code", "Cause"],
            ([f"`{name}`", str(r["code"]), r["description"]] for name, r in PROTOCOL["reasons"].items()),
        ),
        "shapes": md_table(["Shape", "Form", "Notes"], shape_rows),
    }
    return block.sub(lambda found: f"{found[1]}\n{tables[found[2]]}\n\n{found[3]}", text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a generated file is stale")
    is_check = parser.parse_args().check
    status = 0
    for file, text in ((TYPES, typescript()), (MANUAL, manual(MANUAL.read_text(encoding="utf-8")))):
        if file.exists() and file.read_text(encoding="utf-8") == text:
            continue
        if is_check:
            print(f"{file.relative_to(ROOT)} is stale. Run scripts/generate_protocol.py.", file=sys.stderr)
            status = 1
        else:
            file.write_text(text, encoding="utf-8")
    return status


if __name__ == "__main__":
    sys.exit(main())
