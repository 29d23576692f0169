"""Installs the built programs with all that they need, into a prefix or an archive. Called by ./dev."""

import argparse
import json
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from binaries import Linux, MacOS, libraries_of, output_of
from licences import packages_of, write_licences

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".env/build"
PROGRAMS = ("limn", "limn-saver", "limn-prep")
SHARED = ("build/share/limn/ui", "docs", "effects", "examples", "schemas")
# What playing an example in place leaves behind.
LEFTOVERS = shutil.ignore_patterns(".*", "__pycache__", "session.json", "alignment.json")


def cleared(path: Path) -> Path:
    """Removes an earlier installation's. Writing over a file would crash a program that has it loaded."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def install_libraries(libraries: set[Path], folder: Path, system: Linux | MacOS) -> None:
    copies: dict[Path, Path] = {}
    for library in sorted(libraries):
        copy = cleared(folder / library.relative_to(ENVIRONMENT / "lib"))
        first = copies.setdefault(library.resolve(), copy)
        if first == copy:
            system.copy_library(library, copy)
        else:
            copy.symlink_to(first.relative_to(copy.parent, walk_up=True))


def install_linux_files(prefix: Path) -> None:
    [source] = ENVIRONMENT.glob("share/vulkan/icd.d/lvp_icd.*.json")
    manifest = json.loads(source.read_bytes())
    manifest["ICD"]["library_path"] = "./libvulkan_lvp.so"
    (prefix / "lib/limn/lavapipe.json").write_text(json.dumps(manifest))
    shutil.copyfile(ROOT / "packaging/alsa.conf", prefix / "share/limn/alsa.conf")
    shutil.copyfile(ROOT / "packaging/limn.service", cleared(prefix / "share/systemd/user/limn.service"))


def install_launcher_parts(prefix: Path) -> None:
    """A launcher names its program's path, so a script makes it from these once the tree is in its place."""
    parts = shutil.copytree(ROOT / "packaging/launcher", cleared(prefix / "share/limn/launcher"))
    shutil.copyfile(ROOT / "ui/src/icon.svg", parts / "limn.svg")
    shutil.copy(ROOT / "packaging/add-launcher.sh", cleared(prefix / "bin/limn-add-launcher"))


def install(built: Path, prefix: Path) -> None:
    system = MacOS(ENVIRONMENT) if platform.system() == "Darwin" else Linux(ENVIRONMENT)
    libraries = libraries_of([built / name for name in PROGRAMS], system)
    packages = packages_of(libraries, ENVIRONMENT)

    install_libraries(libraries, cleared(prefix / "lib/limn"), system)
    for name in PROGRAMS:
        system.copy_program(built / name, cleared(prefix / "bin" / name))
    # One by one: under ~/.local, this folder also holds the user's demo shows.
    shared = prefix / "share/limn"
    for name in SHARED:
        shutil.copytree(ROOT / name, cleared(shared / Path(name).name), ignore=LEFTOVERS)
    for name in ("LICENSE", "README.md"):
        shutil.copyfile(ROOT / name, shared / name)
    write_licences(packages, cleared(shared / "licences"))
    shutil.copyfile(ROOT / "src/text/font/LICENSE", shared / "licences/dejavu.txt")
    install_launcher_parts(prefix)
    if isinstance(system, Linux):
        install_linux_files(prefix)


def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    return entry.replace(uid=0, gid=0, uname="", gname="", mode=entry.mode & ~0o022, deep=False)


def pack(built: Path, folder: Path) -> Path:
    version = output_of(built / "limn", "--version").split()[-1]
    name = f"limn-{version}-{platform.system().lower()}-{platform.machine()}"
    path = cleared(folder / f"{name}.tar.gz")
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        install(built, Path(scratch, name))
        with tarfile.open(Path(scratch, path.name), "w:gz", compresslevel=6) as archive:
            archive.add(Path(scratch, name), name, filter=without_owner)
        return Path(scratch, path.name).rename(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("built", type=Path, help="the folder of the programs")
    parser.add_argument("destination", type=Path, help="the prefix")
    parser.add_argument("--archive", action="store_true", help="write an archive in the destination instead")
    flags = parser.parse_args()
    built, destination = flags.built.absolute(), flags.destination.absolute()
    try:
        if flags.archive:
            print(pack(built, destination))
        else:
            install(built, destination)
            subprocess.run([destination / "bin/limn-add-launcher"], check=True)
            print(f"Installed. Open limn from your applications, or run {destination / 'bin/limn'}")
    except (OSError, subprocess.CalledProcessError) as problem:
        sys.exit(f"cannot install: {problem}")


if __name__ == "__main__":
    main()
