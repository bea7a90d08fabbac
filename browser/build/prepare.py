"""This module makes those of the site's files that need cardtable, or the site's own Python.

It runs in Pyodide, where /app has the sources, /tools the packages for the build, and /site the
version's folder. What a server makes on request is made here in advance.
"""

import py_compile
import re
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import get_args

import polib

APP, SITE = Path("/app"), Path("/site")
_UNUSED_STANDARD_LIBRARY = re.compile(
    r"(_pyrepl|email|http|multiprocessing|tomllib|unittest|wsgiref|xml|xmlrpc|zoneinfo|dbm)/"
    r"|encodings/(?!__init__|aliases|ascii|cp437|idna|latin_1|punycode|\w*unicode_escape|utf_)"
    r"|(_pydatetime|_pydecimal|_pyio|argparse|bdb|configparser|doctest|ftplib|imaplib"
    r"|mailbox|optparse|pdb|pickletools|plistlib|poplib|pstats|pydoc|smtplib|socketserver|tarfile"
    r"|trace)\.py"
)


def _write(name: str, content: str | bytes) -> None:
    (path := SITE / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def _compile(source: Path, name: str) -> Path:
    """Replace a source file with its bytecode, without docstrings, and return the new path."""
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    compiled = source.with_suffix(".pyc")
    py_compile.compile(str(source), str(compiled), name, True, 2, unchecked)
    source.unlink()
    return compiled


def _compile_standard_library() -> None:
    source = zipfile.ZipFile(next(each for each in sys.path if each.endswith(".zip")))
    scratch = Path(tempfile.mkdtemp(), "module.py")
    with zipfile.ZipFile(SITE / "vendor/python_stdlib.zip", "w") as target:
        for name in source.namelist():
            if name.endswith(".py") and not _UNUSED_STANDARD_LIBRARY.match(name):
                scratch.write_bytes(source.read(name))
                bytecode = _compile(scratch, name).read_bytes()
                target.writestr(zipfile.ZipInfo(f"{name}c"), bytecode, zipfile.ZIP_DEFLATED, 9)


def _make_page_files() -> None:
    from cardtable.art.sounds import wav_file
    from cardtable.engine.telling import Sound
    from cardtable.language import LANGUAGES
    from cardtable.web import fonts, pictures
    from cardtable.web.drawings import DRAWINGS

    _write("icons.svg", pictures.icons())
    for name in fonts.FILES:
        _write(f"fonts/{name}", fonts.woff(name))
    for sound in get_args(Sound):
        _write(f"sounds/{sound}.wav", wav_file(sound))
    # A game that shares another's cards has its `marks`, and shows its files.
    for game, drawing in {d.marks: (g, d) for g, d in reversed(DRAWINGS.items())}.values():
        for deck in drawing.decks:
            for language in LANGUAGES:
                for card, name in enumerate(drawing.cards):
                    face = pictures.face(drawing.marks(card, deck, language))
                    _write(f"faces/{game}/{deck}/{language}/{name}.svg", face)


def _make_index() -> None:
    """Write the first page, with a newcomer's start page and the messages in each language."""
    import host  # noqa: F401  (it gives the templates their cache)

    from cardtable.language import LANGUAGES
    from cardtable.storage.store import Store
    from cardtable.web.app.app import App
    from cardtable.web.pages import TEMPLATES

    for name in TEMPLATES.list_templates():
        TEMPLATES.get_template(name)
    start_pages, messages = {}, []
    for language in LANGUAGES:
        app = App(Store(Path(tempfile.mkdtemp(), "empty.sqlite3")), [language])
        start_pages[language] = app.open("").html
        messages.append(app.render("app/shell"))
    index = TEMPLATES.from_string(Path("/tools/index.html").read_text("utf-8")).render(
        start_pages=start_pages,
        messages=messages,
        colour=app.drawing().colour,
        styles=re.findall(r'stylesheet" href="([^?"]+)', start_pages["en"]),
    )
    _write("start.data", index)


def main() -> None:
    """Make the files, and then replace the sources and the translations with compiled ones."""
    (APP / "templates").mkdir()
    _make_page_files()
    _make_index()
    for path in APP.rglob("*.po"):
        path.with_suffix(".mo").write_bytes(polib.pofile(str(path), encoding="utf-8").to_binary())
        path.unlink()
    for path in list(APP.rglob("*.py")):
        _compile(path, str(path.relative_to(APP)))
    _compile_standard_library()
