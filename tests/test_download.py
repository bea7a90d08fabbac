"""These steps of building a download can be tried on any system."""

import re
import runpy
import shutil
import struct
import subprocess
from pathlib import Path
from unittest.mock import MagicMock, Mock

import pytest

from download import licences

ROOT = Path(__file__).parents[1]
BUSY = subprocess.CalledProcessError(1, "hdiutil")


@pytest.fixture
def standalone(tmp_path):
    """Return the globals of the build script, which builds in a temporary folder."""
    names = runpy.run_path(str(ROOT / ".ci" / "standalone"))["main"].__globals__
    names.update(BUILD=tmp_path, DIST=tmp_path, FOLDER=tmp_path / "cardtable", time=Mock())
    return names


@pytest.mark.skipif(not shutil.which("makensis"), reason="makensis is not installed")
def test_the_installer_compiles_with_the_stubs_that_the_official_nsis_has(standalone, tmp_path):
    (tmp_path / "cardtable" / "_internal").mkdir(parents=True)
    (tmp_path / "cardtable" / "_internal" / "library.dll").write_text("stand-in")
    # The icon is one black pixel: its directory, its bitmap's header, its colour and its mask.
    directory = struct.pack("<3H4B2H2I", 0, 1, 1, 1, 1, 0, 0, 1, 32, 48, 22)
    (tmp_path / "icon.ico").write_bytes(directory + struct.pack("<3I2H32x", 40, 1, 2, 1, 32))
    program = standalone["windows"]().read_bytes()
    (header,) = struct.unpack_from("<I", program, 60)
    assert struct.unpack_from("<H", program, header + 4) == (0x14C,)  # the machine type of x86


def test_the_installer_names_its_files_with_backslashes():
    script = (ROOT / "download" / "installer.nsi").read_text("utf-8")
    (pattern,) = re.findall(r'^ *File .*"(.*)"', script, re.MULTILINE)
    assert "/" not in pattern


def test_a_busy_hdiutil_is_tried_ten_times(standalone):
    standalone.update(shutil=Mock(), BUILD=MagicMock())
    standalone["run"] = run = Mock(side_effect=[None, *[BUSY] * 9, None])
    assert standalone["macos"]().suffix == ".dmg"
    assert [call.args[0] for call in run.call_args_list] == ["ditto", *["hdiutil"] * 10]
    run.side_effect = [None, *[BUSY] * 10]
    with pytest.raises(subprocess.CalledProcessError):
        standalone["macos"]()


def test_debian_is_not_asked_for_the_licence_of_a_containers_python():
    assert not list(licences._of_debian({Path("/usr/local/lib/libpython3.12.so.1.0")}))
