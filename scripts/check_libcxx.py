"""Compiles the sources and the tests with clang and libc++, as macOS does, but makes no code. Called by ./dev libcxx.

A file is passed over while it, all that it includes, its flags and clang are what they were when it last passed.
"""

import argparse
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lint import PASSED, ROOT, output_of, standard_folders


def clang_command(entry: dict[str, str], libcxx: Path) -> list[str]:
    """The build's own command and C library, with another compiler and C++ library."""
    compiler, *argv = shlex.split(entry["command"])
    c_library = [f"-idirafter{folder}" for folder in standard_folders(compiler) if "c++" not in folder.parts]
    flags = [*argv[: argv.index("-o")], "-Werror", "-nostdlibinc", f"-isystem{libcxx}", *c_library]
    return ["clang", "--no-default-config", *flags, entry["file"]]


def compiles(command: list[str], version: str) -> bool:
    # With the preprocessor's complaints, since an #error changes the verdict and not the text.
    expanded = subprocess.run([*command, "-E", "-P"], cwd=ROOT, capture_output=True, text=True, check=False)
    key = f"{version}{command}{expanded.stdout}{expanded.stderr}".replace(str(ROOT), "")
    stamp = PASSED / hashlib.sha256(key.encode()).hexdigest()
    if stamp.exists():
        return True
    done = subprocess.run([*command, "-fsyntax-only"], cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode == 0:
        stamp.touch()
    else:
        print(done.stderr, end="", flush=True)
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder of compile_commands.json")
    parser.add_argument("libcxx", type=Path, help="the folder of libc++'s headers")
    parser.add_argument("names", nargs="*", help="check only the files whose paths hold one of these")
    flags = parser.parse_args()

    entries = json.loads((flags.build / "compile_commands.json").read_text())
    commands = [
        clang_command(entry, flags.libcxx)
        for entry in entries
        if not flags.names or any(name in entry["file"] for name in flags.names)
    ]
    if not commands:
        sys.exit(f"no compiled file's path holds {' or '.join(flags.names)}")
    PASSED.mkdir(parents=True, exist_ok=True)
    version = output_of(["clang", "--version"])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(lambda command: compiles(command, version), commands))
    print(f"{sum(verdicts)} of {len(verdicts)} files compile with clang and libc++")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
