"""What programs load from the build environment, and how to make copies that need nothing of it."""

import os
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

# By wgpu, the Vulkan loader and SDL. OpenGL is left to the machine, whose driver it is.
OPENED_BY_NAME = (
    "libvulkan.so.1",
    "libvulkan_lvp.so",
    "libX11.so.6",
    "libX11-xcb.so.1",
    "libXcursor.so.1",
    "libXext.so.6",
    "libXfixes.so.3",
    "libXi.so.6",
    "libXrandr.so.2",
    "libXss.so.1",
    "libXtst.so.6",
    "libwayland-client.so.0",
    "libwayland-cursor.so.0",
    "libwayland-egl.so.1",
    "libxkbcommon.so.0",
    "libdbus-1.so.3",
    "libpulse.so.0",
)
GLIBC = re.compile(r"(ld-linux[\w-]*|lib(c|m|mvec|dl|pthread|resolv|rt|util))\.so\.\d")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


class Linux:
    opened_by_name: tuple[str, ...] = OPENED_BY_NAME

    def __init__(self, environment: Path) -> None:
        self.environment = environment
        [self.readelf] = environment.glob("bin/*-linux-gnu-readelf")
        [self.strip] = environment.glob("bin/*-linux-gnu-strip")

    def needs(self, binary: Path) -> list[str]:
        names = re.findall(r"\(NEEDED\).*\[(.*)\]", output_of(self.readelf, "--dynamic", binary))
        return [name for name in names if not GLIBC.fullmatch(name)]

    def copy_program(self, source: Path, copy: Path) -> None:
        output_of(self.strip, "-o", copy, source)
        # A RUNPATH, unlike the linker's RPATH, is not searched for what the machine's GPU driver needs.
        output_of(Path(sys.executable).with_name("patchelf"), "--set-rpath", "$ORIGIN/../lib/limn", copy)

    def copy_library(self, source: Path, copy: Path) -> None:
        """Conda's libraries already look for each other relative to themselves."""
        copy.write_bytes(with_system_paths(source.read_bytes(), self.environment))
        if ".debug_info" in output_of(self.readelf, "--sections", "--wide", copy):
            output_of(self.strip, "--strip-debug", copy)


class MacOS:
    """The tools are named in full, since the environment has lesser ones of the same names."""

    opened_by_name: tuple[str, ...] = ()

    def __init__(self, environment: Path) -> None:
        self.environment = environment

    def needs(self, binary: Path) -> list[str]:
        return re.findall(
            r"^\s+@rpath/(.*) \(compatibility", output_of("/usr/bin/otool", "-L", binary), re.MULTILINE
        )

    def copy_program(self, source: Path, copy: Path) -> None:
        output_of("/usr/bin/strip", "-S", "-o", copy, source)
        rpath = (self.environment / "lib", "@loader_path/../lib/limn")
        output_of("/usr/bin/install_name_tool", "-rpath", *rpath, copy)
        self.sign(copy)

    def copy_library(self, source: Path, copy: Path) -> None:
        copy.write_bytes(with_system_paths(source.read_bytes(), self.environment))
        self.sign(copy)

    def sign(self, binary: Path) -> None:
        output_of("/usr/bin/codesign", "--force", "--sign", "-", binary)


def with_system_paths(content: bytes, environment: Path) -> bytes:
    """Conda writes the environment's path into libraries, for their settings and data (keymaps, cursors, drivers).
    This points them at the system's instead, padding each string as conda does."""
    prefix = os.fsencode(environment)

    def moved(found: re.Match[bytes]) -> bytes:
        text = found[0].replace(prefix + b"/etc", b"/etc").replace(prefix + b"/var", b"/var")
        return text.replace(prefix, b"/usr").ljust(len(found[0]), b"\0")

    return re.sub(re.escape(prefix) + rb"[^\0]*", moved, content) if prefix in content else content


def libraries_of(programs: Iterable[Path], system: Linux | MacOS) -> set[Path]:
    """Each by the name that it is loaded under, which may be a link."""
    folder = system.environment / "lib"
    waiting = [*system.opened_by_name, *(name for program in programs for name in system.needs(program))]
    found: dict[str, Path] = {}
    while waiting:
        name = waiting.pop()
        if name in found:
            continue
        places = [place for place in (folder / name, folder / "pulseaudio" / name) if place.exists()]
        if not places:
            sys.exit(f"{name} is needed, but is not in {folder}")
        found[name] = places[0]
        waiting += system.needs(places[0])
    return set(found.values())
