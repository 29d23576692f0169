"""The Open Lighting Architecture as a real node and desk, on a private network.

olad broadcasts, so it runs only in a network namespace that is made here. The test moves into a second one, and a
virtual cable joins the two. Neither has a way to any other network.
"""

import contextlib
import http.client
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from harness import TIMEOUT_S, eventually

LIMN_ADDRESS, OLA_ADDRESS, BROADCAST = "10.77.0.1", "10.77.0.2", "10.77.0.255"
DEVICES = {"sacn": "E1.31", "artnet": "Art-?Net"}
# These would look for USB devices and other networks.
OTHER_PLUGINS = (
    *(
        "dummy",
        "espnet",
        "ftdidmx",
        "gpio",
        "karate",
        "kinet",
        "milinst",
        "opendmx",
        "openpixelcontrol",
        "osc",
    ),
    *("pathport", "renard", "sandnet", "shownet", "spi", "stageprofi", "uartdmx", "usbdmx", "usbserial"),
)
NOBODY = 65534


def ip(*commands):
    subprocess.run(["ip", "-batch", "-"], input="\n".join(commands), text=True, check=True, timeout=TIMEOUT_S)


def this_namespace():
    return Path("/proc/thread-self/ns/net").open("rb")


@contextlib.contextmanager
def inside(namespace=None):
    """Moves this thread, and so all that it starts, into that network namespace or into a new one."""
    with this_namespace() as before:
        if namespace:
            os.setns(namespace, os.CLONE_NEWNET)
        else:
            os.unshare(os.CLONE_NEWNET)
        try:
            yield
        finally:
            os.setns(before, os.CLONE_NEWNET)


class Ola:
    def __init__(self, namespace):
        self.namespace = namespace

    def run(self, *argv):
        with inside(self.namespace):
            done = subprocess.run(
                [*map(str, argv)], capture_output=True, text=True, timeout=TIMEOUT_S, check=True
            )
        return done.stdout

    def get(self, path):
        with (
            inside(self.namespace),
            contextlib.closing(http.client.HTTPConnection("127.0.0.1", 9090, TIMEOUT_S)) as web,
        ):
            web.request("GET", path)
            return json.load(web.getresponse())

    def is_up(self):
        # OLA's tools would start an olad of their own, so none runs until this one answers.
        with contextlib.suppress(OSError):
            return self.get("/json/get_ports")

    def patch(self, protocol, port, universe, *flags):
        """With "--input" the port receives the universe, and otherwise it sends it."""
        device = re.search(rf"Device (\d+): {DEVICES[protocol]}", self.run("ola_dev_info"))[1]
        self.run("ola_patch", "--device", device, "--port", port, "--universe", universe, *flags)

    def levels(self, universe):
        return self.get(f"/get_dmx?u={universe}")["dmx"]

    def send(self, universe, *levels):
        self.run("ola_set_dmx", "--universe", universe, "--dmx", ",".join(map(str, levels)))


@contextlib.contextmanager
def private_network():
    """Gives the Ola. Until it ends, the test is on the other end of its cable."""
    if not (shutil.which("olad") and shutil.which("ip")):
        pytest.skip("needs Debian's ola and iproute2")
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(inside())
        except PermissionError:
            pytest.skip("needs the right to make a network namespace")
        with inside():
            namespace = stack.enter_context(this_namespace())
        far_end = f"/proc/{os.getpid()}/fd/{namespace.fileno()}"
        ip(f"link add cable type veth peer name cable netns {far_end}")

        def plug_in(address):
            ip("link set lo up", f"address add {address}/24 broadcast + dev cable", "link set cable up")

        plug_in(LIMN_ADDRESS)
        # olad refuses to run as root, and no other user may enter pytest's folders.
        settings = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for plugin in OTHER_PLUGINS:
            (settings / f"ola-{plugin}.conf").write_text("enabled = false\n")
        for path in (settings, *settings.iterdir()):
            os.chown(path, NOBODY, NOBODY)
        with inside(namespace):
            plug_in(OLA_ADDRESS)
            argv = ["olad", "--config-dir", settings, "--no-register-with-dns-sd"]
            daemon = stack.enter_context(subprocess.Popen(argv, user=NOBODY, group=NOBODY, extra_groups=[]))
        stack.callback(daemon.kill)
        ola = Ola(namespace)
        eventually(ola.is_up, "olad")
        yield ola
