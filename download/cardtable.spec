"""What PyInstaller puts into the download. It runs in the build's own environment."""

import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from cardtable.art.typesetting import font_file
from cardtable.web.fonts import FILES

sys.path.insert(0, SPECPATH)  # noqa: F821
from licences import gather

FONTS = "fontpkg_fira_sans", "fontpkg_dm_serif_display"
UNUSED = "PIL", "tkinter", "readline", "curses", "setuptools", "pydoc_data", "numpy.f2py"
UNUSED += "numpy.testing", "pygame.docs", "pygame.examples", "cardtable.training", "torch"
typefaces = {font_file(*each).name for each in FILES.values()}


def is_needed(name: str) -> bool:
    path = Path(name)
    if path.suffix == ".ttf" and path.parts[0] in FONTS:
        return path.name in typefaces
    # onnxruntime's Python module has all of its C library built in.
    return not path.name.startswith(("onnxruntime.dll", "libonnxruntime."))


data = collect_data_files("cardtable")
for package in ("cardtable", *FONTS):
    data += copy_metadata(package)
for package in FONTS:
    data += collect_data_files(package)
found = Analysis(
    [str(Path(SPECPATH, "start.py"))],  # noqa: F821
    datas=data,
    hiddenimports=[*FONTS, *collect_submodules("cardtable.ui.drawings")],
    excludes=list(UNUSED),
)
files = [each for each in found.binaries + found.datas if is_needed(each[0])]
# On Windows, SDL's libraries are found twice.
names = {Path(each[0]) for each in files}
twice = {Path("pygame", name) for name in names if name.suffix == ".dll"}
files = [each for each in files if Path(each[0]) not in twice]
files += gather([*found.pure, *files], Path("licences"))
modules = PYZ(found.pure)


def program(name: str, console: bool) -> EXE:
    return EXE(
        *(modules, found.scripts),
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else str(Path("icon.png").resolve()),
        exclude_binaries=True,
        append_pkg=sys.platform != "win32",  # there two programs share one archive
    )


programs = [program("cardtable", console=sys.platform == "linux")]
if sys.platform == "win32":
    programs.append(program("console", console=True))
folder = COLLECT(*programs, files, name="cardtable")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="cardtable.app",
        icon=str(Path("icon.png").resolve()),
        version=version("cardtable"),
        info_plist={
            # The wheels of onnxruntime and NumPy need it.
            "LSMinimumSystemVersion": "14.0",
            "NSHighResolutionCapable": True,
            "LSApplicationCategoryType": "public.app-category.card-games",
            "NSLocalNetworkUsageDescription": "Friends join your table from their phones.",
        },
    )
