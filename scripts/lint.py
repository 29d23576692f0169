"""Runs every linter. Called by ./dev lint, with the build folder and perhaps --fix.

clang-tidy reads libc++ on Linux too, so its one parse also shows that a file compiles as on macOS.

It is slow, so a file is passed over while it, all that it includes, its flags, the
configuration and clang-tidy itself are what they were when it last passed.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "limn-lint"
LIBCXX = ROOT / ".env/libcxx/include/c++/v1"
# With huge pages in its heap, clang-tidy takes a sixth less time.
HUGE_PAGES = os.environ | {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}


def output_of(command: list[str], stdin: str = "") -> str:
    done = subprocess.run(command, cwd=ROOT, input=stdin, capture_output=True, text=True, check=True)
    return done.stdout + done.stderr


def files(*patterns: str) -> list[str]:
    listing = output_of(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", *patterns])
    return [name for name in listing.split("\0") if (ROOT / name).is_file()]


@cache
def standard_headers(compiler: str) -> list[str]:
    """libc++, the C library that the build's compiler finds, and clang-tidy's own builtin headers."""
    lines = output_of([compiler, "-xc", "-E", "-v", "-"]).splitlines()
    first = lines.index("#include <...> search starts here:") + 1
    folders = [Path(line.strip()).resolve() for line in lines[first : lines.index("End of search list.")]]
    c_library = [
        f"-idirafter{folder}"
        for folder in folders
        if not (folder / "stdarg.h").exists() and folder.name != "include-fixed"
    ]
    return ["-nostdlibinc", f"-isystem{LIBCXX}", *c_library]


def tidy(entry: dict[str, str], settings: str) -> bool:
    compiler, *argv = shlex.split(entry["command"])
    flags = [*argv[: argv.index("-o")], "-Werror", *standard_headers(compiler)]
    # With comments kept, since a NOLINT changes the verdict, and with no trace of where the checkout is.
    expand = ["clang", "--no-default-config", *flags, "-E", "-frewrite-includes", "-P", entry["file"]]
    expanded = subprocess.run(expand, cwd=ROOT, capture_output=True, text=True, check=False)
    key = f"{settings}{flags}{expanded.stdout}{expanded.stderr}".replace(str(ROOT), "")
    stamp = PASSED / hashlib.sha256(key.encode()).hexdigest()
    if stamp.exists():
        return True
    command = ["clang-tidy", "--quiet", entry["file"], "--", *flags]
    done = subprocess.run(command, cwd=ROOT, env=HUGE_PAGES, capture_output=True, text=True, check=False)
    if done.returncode == 0:
        stamp.touch()
    else:
        print(done.stdout or done.stderr, end="", flush=True)
    return done.returncode == 0


def tidy_all(build: Path) -> bool:
    PASSED.mkdir(parents=True, exist_ok=True)
    configurations = "".join((ROOT / name).read_text() for name in files("*.clang-tidy"))
    settings = output_of(["clang-tidy", "--version"]) + configurations
    entries = json.loads((build / "compile_commands.json").read_text())
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(lambda entry: tidy(entry, settings), entries))
    return all(verdicts)


def main() -> int:
    fix = "--fix" in sys.argv[2:]
    python = files("*.py")
    typed = [name for name in python if not name.startswith("tests/")]
    commands = [
        ["clang-format", *(["-i"] if fix else ["--dry-run", "--Werror"]), *files("*.cpp", "*.hpp")],
        ["ruff", "format", "--quiet", *([] if fix else ["--diff"]), *python],
        ["ruff", "check", "--quiet", *python],
        ["mypy", "--strict", "--no-error-summary", "--cache-dir=build/lint/mypy", *typed],
        [sys.executable, "scripts/generate_protocol.py", *([] if fix else ["--check"])],
        ["shellcheck", "dev", ".ci/run", *files("*.sh")],
        *(
            ["npm", f"--prefix={folder}", "run", "--silent", script]
            for folder in ("ui", "tests/mcp")
            for script in (("format", "lint") if fix else ("lint",))
        ),
    ]
    failed = [command[0] for command in commands if subprocess.call(command, cwd=ROOT) != 0]
    if not tidy_all(Path(sys.argv[1])):
        failed.append("clang-tidy")
    print(f"lint failed: {', '.join(failed)}" if failed else "lint passed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
