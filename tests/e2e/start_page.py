"""A bare `limn`, with a home of its own, and stand-ins for the desktop's programs that it starts."""

import contextlib
import re
from types import SimpleNamespace

from harness import Client, Engine, eventually
from websockets.exceptions import WebSocketException


def stand_in(limn, name, script):
    """Puts a shell script on limn's PATH in place of a program."""
    file = limn.folder / "programs" / name
    file.parent.mkdir(exist_ok=True)
    file.write_text(f"#!/bin/sh\n{script}\n")
    file.chmod(0o755)
    limn.environment["PATH"] = f"{file.parent}:{limn.environment['PATH']}"


class StartPage(Engine):
    """`opened` is the file in which the browser's stand-in lists the addresses that it was given."""

    def __init__(self, limn, *flags):
        self.opened = limn.folder / "opened"
        stand_in(limn, "xdg-open", f'echo "$1" >>"{self.opened}"')
        limn.environment |= {"HOME": str(limn.folder / "home"), "LIMN_PORT": "0"}
        # The system's folder dialog and browser would be reached through the session's bus.
        limn.environment |= {"DBUS_SESSION_BUS_ADDRESS": f"unix:path={limn.folder}/no-bus"}
        osc = [] if "--osc-addr" in flags else ["--no-osc"]
        argv = ["start", "--no-midi", *osc, *map(str, flags)]
        no_show = SimpleNamespace(scene=limn.folder / "scene.json")
        super().__init__(limn, no_show, limn.folder / f"run{len(limn.engines)}.log", argv, {})
        limn.engines.append(self)
        self.port = int(
            eventually(lambda: re.search(r"limn is at http://127\.0\.0\.1:(\d+)/", self.log()))[1]
        )

    def _once(self, is_wanted, what):
        """A connection to whatever has the port, once that is the wanted one."""

        def attempt():
            assert self.supervisor.poll() is None, "limn exited"
            with contextlib.suppress(OSError, EOFError, WebSocketException):
                rpc = Client(self.open_socket())
                if is_wanted(rpc):
                    return rpc
                rpc.socket.close()

        return eventually(attempt, what)

    def at_start_page(self):
        return self._once(
            lambda rpc: not rpc("host.state")["show"] and not rpc("start.list")["is_leaving"],
            "the start page",
        )

    def in_show(self):
        return self._once(lambda rpc: rpc("host.state")["show"], "the show")

    def close_show(self):
        self.in_show()("show.close")
        return self.at_start_page()

    def pages_opened(self):
        return self.opened.read_text().split() if self.opened.exists() else []


def devices(rpc, where, **params):
    """Asks until the answer fits."""
    return eventually(lambda: where(found := rpc("devices.get", **params)) and found, "the devices")
