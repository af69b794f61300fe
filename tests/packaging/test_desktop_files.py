"""What each system is told about the app agrees with the app."""

import re
from pathlib import Path

from rolecall_gui.transfer.file_types import IMPORTED

PACKAGING = Path(__file__).parents[2] / "packaging"


def found(pattern, name):
    return re.findall(pattern, (PACKAGING / name).read_text(encoding="utf-8"), re.MULTILINE)


def test_the_windows_installer_offers_the_app_for_every_imported_suffix():
    assert {".rolecall", *found(r"!insertmacro \$\{DO\} (\S+)", "windows/rolecall.nsi")} == set(IMPORTED)


def test_the_linux_menu_entry_claims_only_our_own_type():
    (types,) = found(r"^MimeType=(.*);$", "linux/rolecall.desktop")
    assert types == IMPORTED[".rolecall"]


def test_qts_notices_are_for_the_series_that_is_bundled():
    (bundled,) = found(r"^PySide6_Essentials==(\d+\.\d+)", "constraints.txt")
    assert found(r"^Code by others in Qt (\d+\.\d+)", "licences/Qt-notices.txt") == [bundled]
