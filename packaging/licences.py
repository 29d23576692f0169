"""The licences of the conda packages that an installation holds parts of."""

import json
import re
import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

# Compiled into the programs.
HEADER_ONLY = ("cli11", "eigen", "glm", "libboost-headers", "nlohmann_json", "webgpu-headers")
# Another output of the same recipe has the text.
TEXT_IS_IN = {"libfreetype6": "freetype"}
# The LGPL 3 and GCC's runtime exception amend the GPL 3, but their packages lack its text. This one has it.
HAS_GPL_3 = "readline"


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    build: str
    licence: str
    texts: dict[Path, Path]  # By the name of the copy.


def binds_to_gpl(licence: str) -> bool:
    """Whether this SPDX expression leaves no choice but the GPL or AGPL. In doubt, it does."""

    def binds(terms: str) -> bool:
        return bool(
            re.search(r"(?<!L)GPL|(?<!Lesser )General Public", re.sub(r"\S+ WITH GCC-exception", "", terms))
        )

    choices = [licence] if "(" in licence else re.split(r" OR ", licence, flags=re.IGNORECASE)
    return not licence or all(binds(choice) for choice in choices)


def packages_of(files: Iterable[Path], environment: Path) -> list[Package]:
    """Exits if one is under the GPL, or has no text to pass on."""
    records = {}
    for path in environment.glob("conda-meta/*.json"):
        record = json.loads(path.read_bytes())
        records[record["name"]] = record
    owners = {file: name for name, record in records.items() for file in record["files"]}
    names = {owners[str(file.resolve().relative_to(environment))] for file in files}

    def licence_folder(name: str) -> Path:
        return Path(records[name]["extracted_package_dir"]) / "info/licenses"

    packages = []
    for name in sorted(names.union(HEADER_ONLY)):
        record = records[name]
        licence = record.get("license", "")
        if binds_to_gpl(licence):
            sys.exit(
                f"{name} is under {licence or 'no known licence'}, which limn's MIT licence cannot carry"
            )
        folder = licence_folder(TEXT_IS_IN.get(name, name))
        texts = {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}
        installed = [environment / file for file in record["files"] if file.startswith("share/licenses/")]
        texts |= {Path(path.name): path for path in installed}
        if not texts:
            sys.exit(f"{name} has no licence in {folder}: if the cache was cleaned, delete {environment}")
        if "GCC-exception" in licence or Path("COPYING.LGPLv3") in texts:
            texts[Path("COPYING.GPLv3")] = licence_folder(HAS_GPL_3) / "COPYING"
        packages.append(Package(name, record["version"], record["build"], licence, texts))
    return packages


def write_licences(packages: list[Package], folder: Path) -> None:
    rows = []
    for package in packages:
        rows.append(
            f"| [{package.name}]({package.name}) | {package.version} | {package.build} | {package.licence} |"
        )
        for name, text in package.texts.items():
            (folder / package.name / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, folder / package.name / name)
    introduction = Path(__file__).with_name("licences.md").read_text()
    (folder / "README.md").write_text(introduction + "\n".join(rows) + "\n")
