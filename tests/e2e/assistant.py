"""A client of `limn mcp`."""

import json
import subprocess

from harness import decode
from shows import SIZE


class Assistant:
    """One `limn mcp`. Each line of its stdout must be the answer to the request before it."""

    def __init__(self, limn, address):
        self.process = subprocess.Popen(
            [limn.program, "mcp"],
            env=limn.environment | {"WZRD_ENGINE_WS": address, "LIMN_LOG": "debug"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        limn.cleanup.enter_context(self.process)
        limn.cleanup.callback(self.process.kill)

    def request(self, method, **params):
        line = json.dumps({"jsonrpc": "2.0", "id": method, "method": method, "params": params})
        self.process.stdin.write(line.encode() + b"\n")
        self.process.stdin.flush()
        reply = json.loads(self.process.stdout.readline())
        assert (reply["jsonrpc"], reply["id"]) == ("2.0", method)
        return reply["result"]

    def content(self, tool, arguments, is_error=False):
        result = self.request("tools/call", name=tool, arguments=arguments)
        assert result["isError"] == is_error, result["content"][0]["text"]
        return result["content"]

    def __call__(self, tool, /, **arguments):
        return self.content(tool, arguments)[0]["text"]

    def refusal(self, tool, /, **arguments):
        return self.content(tool, arguments, is_error=True)[0]["text"]

    def picture(self, **arguments):
        return decode(self.content("get_preview", arguments)[1]["data"])


def frames(sheet, columns, rows, size=SIZE):
    """Those of a contact sheet with no title. The usual canvas is so small that it does not fill its cell."""
    gutter = 3
    across, down = (sheet.width - gutter) // columns, (sheet.height - gutter) // rows
    corners = [(gutter + x * across, gutter + y * down) for y in range(rows) for x in range(columns)]
    return [sheet.crop((x, y, x + size[0], y + size[1])) for x, y in corners]
