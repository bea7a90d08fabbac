"""The licences of all that a download bundles. One that can't be found stops the build."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions, version
from pathlib import Path

Entry = tuple[str, str, str]
"""PyInstaller's: the name in the download, the file that it comes from, and its kind."""
_NAMED = re.compile(r"licen[cs]e|copying|notice|lgpl|authors", re.IGNORECASE)


def _of_packages(sources: set[Path]) -> Iterator[tuple[str, list[Path]]]:
    for package in distributions():
        files = {each: Path(str(package.locate_file(each))) for each in package.files or ()}
        if sources & set(files.values()):
            texts = [path for name, path in files.items() if _NAMED.search(str(name))]
            texts = [path for path in texts if path.suffix not in (".py", ".pyc")]
            if not texts and {"License", "License-Expression"} & set(package.metadata):
                texts = [path for path in files.values() if path.name == "METADATA"]
            yield package.name, texts


def _of_python() -> list[Path]:
    homes = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    return [path for home in homes for path in home.glob("LICENSE*.txt")]


def _of_debian(sources: set[Path]) -> Iterator[tuple[str, list[Path]]]:
    """On Linux, Python's modules use the system's libraries, which are taken along."""
    for path in sources:
        # Python's container images keep Python in /usr/local, which belongs to no Debian package.
        if path.is_relative_to("/usr/local"):
            continue
        if ".so" in path.suffixes and path.parts[:2] in (("/", "lib"), ("/", "usr")):
            owner = subprocess.check_output(["dpkg", "-S", f"*/{path.name}"], text=True)
            name = owner.partition(":")[0]
            yield name, [Path("/usr/share/doc", name, "copyright")]
            yield "common", list(Path("/usr/share/common-licenses").glob("*-[0-9]*"))


def _of_sdl() -> list[Path]:
    """pygame-ce's wheels lack the texts for their libraries. Its source has most of them."""
    wanted = f"pygame-ce=={version('pygame-ce')}"
    fetch = [sys.executable, "-m", "unearth", "--no-binary", wanted, "--download", "source"]
    pattern = f"pygame_ce-{version('pygame-ce')}.tar.gz"
    if not Path("source", pattern).exists():
        subprocess.run(fetch, check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(Path("source", pattern)) as source:
        texts = [each for each in source if "/docs/licenses/" in each.name]
        source.extractall("source", texts, filter="data")
    rest = Path(__file__).with_name("licences").iterdir()
    return [*(Path("source", each.name) for each in texts), *rest]


def gather(bundled: Iterable[Entry], folder: Path) -> list[Entry]:
    """Copies them to the folder, in one of its own for each project."""
    sources = {Path(source) for _, source, _ in bundled if source}
    projects = [("Python", _of_python()), ("pygame-ce", _of_sdl()), *_of_packages(sources)]
    shutil.rmtree(folder, ignore_errors=True)
    for name, texts in [*projects, *(_of_debian(sources) if sys.platform == "linux" else ())]:
        if not texts:
            sys.exit(f"{name} is bundled, but no licence was found for it")
        (folder / name).mkdir(parents=True, exist_ok=True)
        for text in texts:
            copy = folder / name / text.name
            with copy.open("ab") as file:  # one project may have several of a name
                file.write(b"" if text.read_bytes() in copy.read_bytes() else text.read_bytes())
    return [(str(path), str(path.resolve()), "DATA") for path in folder.glob("*/*")]
