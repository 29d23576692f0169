"""Real desktops with no monitors, whose displays can be rearranged and whose pixels can be read.

Each desktop is white, so white on a display means that nothing of limn's is there.
"""

import contextlib
import ctypes
import io
import json
import os
import pwd
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from harness import TIMEOUT_S, eventually
from PIL import Image, ImageGrab

# A second software GPU, which comes with chromium. It can present under Wayland, and not to an Xlib window.
SWIFTSHADER = Path("/usr/lib/chromium/vk_swiftshader_icd.json")
XORG = "/usr/lib/xorg/Xorg"
XORG_CONFIG = """
Section "ServerFlags"
    Option "AutoAddDevices" "false"
    Option "AutoAddGPU" "false"
EndSection
Section "Device"
    Identifier "dummy"
    Driver "dummy"
    VideoRam 16384
EndSection
Section "Screen"
    Identifier "screen"
    Device "dummy"
    DefaultDepth 24
    SubSection "Display"
        Virtual 2048 1024
    EndSubSection
EndSection
"""
# The margins stand for panels, which only a fullscreen window covers.
OPENBOX_CONFIG = """<openbox_config xmlns="http://openbox.org/3.4/rc">
<margins><top>12</top><left>12</left></margins><theme><animateIconify>no</animateIconify></theme>
</openbox_config>"""
SWAY_CONFIG = """
xwayland disable
default_border none
gaps outer 8
output * resolution 160x100 bg #ffffff solid_color
"""


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"needs {program}")


class Desktop:
    """`variables` lead a program to it. `picture` gives a display's pixels."""

    def __init__(self, cleanup):
        self.cleanup = cleanup
        self.variables = {}

    def start(self, *argv, **options):
        options = {"env": os.environ | self.variables, "stdin": subprocess.DEVNULL} | options
        process = self.cleanup.enter_context(subprocess.Popen(argv, **options))
        self.cleanup.callback(process.terminate)
        return process

    def run(self, *argv):
        environment = os.environ | self.variables
        return subprocess.run(
            argv, env=environment, stdout=subprocess.PIPE, timeout=TIMEOUT_S, check=True
        ).stdout

    def colors(self, display):
        return {color for _, color in self.picture(display).getcolors(1 << 24)}

    def sees(self, wanted):
        """Waits until each of these displays is all of its one colour."""
        seen = {}

        def matches():
            seen.update({display: self.colors(display) for display in wanted})
            return seen == {display: {color} for display, color in wanted.items()}

        try:
            eventually(matches)
        except AssertionError as error:
            raise AssertionError(f"the displays show {seen!r:.600}, not {wanted}") from error


def edid(product):
    """An EDID block with this product name, or with none."""
    block = bytearray(b"\x00\xff\xff\xff\xff\xff\xff\x00".ljust(128, b"\x00"))
    if product:
        block[72:90] = b"\x00\x00\x00\xfc\x00" + f"{product}\n".encode().ljust(13)
    block[127] = -sum(block) % 256
    return bytes(block)


class Xorg(Desktop):
    """Xorg's dummy driver under Openbox. Its connectors are DUMMY0, DUMMY1 and so on."""

    def __init__(self, cleanup, folder):
        super().__init__(cleanup)
        need(XORG, "openbox", "xrandr", "xdotool")
        if not Path("/usr/lib/xorg/modules/drivers/dummy_drv.so").exists():
            pytest.skip("needs Xorg's dummy driver")
        (folder / "xorg.conf").write_text(XORG_CONFIG)
        (folder / "openbox.xml").write_text(OPENBOX_CONFIG)
        files = ["-config", folder / "xorg.conf", "-logfile", folder / "xorg.log"]
        flags = ["-noreset", "-novtswitch", "-sharevts", "-nolisten", "tcp", "-wr", "-nocursor"]
        server = self.start(XORG, "-displayfd", "1", *files, *flags, stdout=subprocess.PIPE, text=True)
        self.variables = {"DISPLAY": f":{int(server.stdout.readline())}", "XDG_CACHE_HOME": str(folder)}
        self.boxes = {"DUMMY0": None}
        self._modes = set()
        ready = folder / "openbox-ready"
        self.start(
            "openbox", "--sm-disable", "--config-file", folder / "openbox.xml", "--startup", f"touch {ready}"
        )
        eventually(ready.exists, "Openbox")

    def arrange(self, **sizes):
        """Switches these displays on, from left to right, and all others off. DUMMY0 is the primary."""
        flags = [word for name in self.boxes if name not in sizes for word in ("--output", name, "--off")]
        self.boxes, left = {}, 0
        for name, (width, height) in sizes.items():
            mode = f"{width}x{height}"
            if mode not in self._modes:
                self._modes.add(mode)
                timings = [side + porch for side in (width, height) for porch in range(4)]
                megahertz = timings[3] * timings[7] * 60e-6
                self.run("xrandr", "--newmode", mode, f"{megahertz:.6f}", *map(str, timings))
            self.run("xrandr", "--addmode", name, mode)
            flags += ["--output", name, "--mode", mode, "--pos", f"{left}x0"]
            self.boxes[name] = (left, 0, left + width, height)
            left += width
        self.run("xrandr", *flags)
        # An output that has been given its first mode counts as connected from the next probe.
        self.run("xrandr", "--query")

    def switch(self, name, is_on):
        """Switches one of the arranged displays off, or on again in its place. The others stay where they are."""
        left, top, right, bottom = self.boxes[name]
        place = ["--mode", f"{right - left}x{bottom - top}", "--pos", f"{left}x{top}"]
        self.run("xrandr", "--output", name, *(place if is_on else ["--off"]))

    def plug_in(self, connector, product):
        """Gives a connector the EDID of this product. xrandr cannot add a property."""
        x11, randr = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXrandr.so.2")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(x11.XOpenDisplay(self.variables["DISPLAY"].encode()))
        listing = self.run("xrandr", "--verbose").decode()
        output = int(listing.split(f"\n{connector} ")[1].split("Identifier:")[1].split()[0], 16)
        name, integer = x11.XInternAtom(display, b"EDID", 0), 19
        ids = map(ctypes.c_ulong, (output, name, integer))
        randr.XRRChangeOutputProperty(display, *ids, 8, 0, edid(product), 128)
        x11.XCloseDisplay(display)

    def picture(self, display):
        return ImageGrab.grab(self.boxes[display], xdisplay=self.variables["DISPLAY"]).convert("RGB")

    def windows(self, title):
        """The ids of the visible windows whose whole titles match this pattern."""
        with contextlib.suppress(subprocess.CalledProcessError):
            return self.run("xdotool", "search", "--onlyvisible", "--name", f"^{title}$").decode().split()
        return []

    def window(self, title):
        """Waits for the first of those."""
        return eventually(lambda: self.windows(title), f"the window {title}")[0]


class Sway(Desktop):
    """Headless sway, whose connectors are HEADLESS-1 and so on. Those cannot be unplugged.

    Inside another sway its displays, WL-1 and so on, are that one's windows, and closing one unplugs it.
    """

    def __init__(self, cleanup, displays, inside=None):
        super().__init__(cleanup)
        need("sway", "grim")
        # pytest's own folders are private, and too long for a socket's path.
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
        (folder / "config").write_text(SWAY_CONFIG)
        user = {}
        if os.geteuid() == 0:
            # sway does not run as root.
            nobody = pwd.getpwnam("nobody")
            user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (folder, folder / "config"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        environment = {
            "PATH": os.defpath,
            "XDG_RUNTIME_DIR": str(folder),
            "WLR_RENDERER": "pixman",
            "WLR_BACKENDS": "wayland" if inside else "headless",
            "WLR_WL_OUTPUTS" if inside else "WLR_HEADLESS_OUTPUTS": str(displays),
        } | ({"WAYLAND_DISPLAY": inside.variables["WAYLAND_DISPLAY"]} if inside else {})
        self.server = self.start("sway", "--config", folder / "config", env=environment, cwd=folder, **user)
        control = eventually(lambda: next(folder.glob("sway-ipc.*"), None), "sway")
        self.variables = {"WAYLAND_DISPLAY": str(folder / "wayland-1"), "SWAYSOCK": str(control)}
        eventually(lambda: self._output_count() == displays, "sway's displays")

    def _output_count(self):
        with contextlib.suppress(subprocess.CalledProcessError):
            return len(json.loads(self.run("swaymsg", "--raw", "--type", "get_outputs")))

    def command(self, text):
        self.run("swaymsg", text)

    def picture(self, display):
        return Image.open(io.BytesIO(self.run("grim", "-o", display, "-t", "ppm", "-"))).convert("RGB")


def is_crimson(picture):
    """Whether it is the saver's preset crimson, with none of the desktop around it."""
    counts = picture.getcolors(1 << 24)
    red = sum(count for count, (red, green, _) in counts if red > 3 * green + 30)
    return red > picture.width * picture.height / 20 and picture.getpixel((0, 0)) != (255, 255, 255)
