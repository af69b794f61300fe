"""Builds the app, then this system's packages, into dist. dev.py runs it inside .venv."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter

import debian
import installer
from rolecall import __version__

HERE = Path(__file__).resolve().parent
BUILD, DIST = HERE.parent / "build", HERE.parent / "dist"
APP = DIST / "rolecall"
MOST_UNPACKED, MOST_XZ = 140, 44  # on Linux, in millions of bytes


def call(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def draw_icon(name: str, size: int) -> None:
    reader = QImageReader(str(debian.ICON))
    reader.setScaledSize(QSize(size, size))
    (BUILD / "icons").mkdir(parents=True, exist_ok=True)
    if not reader.read().save(str(BUILD / "icons" / name)):
        sys.exit(f"Qt could not draw {name}.")


def freeze() -> None:
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={BUILD}"]
    call(sys.executable, "-m", "PyInstaller", *options, HERE / "rolecall.spec")


def megabytes(path: Path) -> float:
    files = [path] if path.is_file() else path.rglob("*")
    return sum(file.lstat().st_size for file in files if not file.is_dir()) / 1e6


def for_linux() -> None:
    freeze()
    archive = DIST / f"rolecall-{__version__}-linux-{platform.machine()}.tar.xz"
    owner = ["--owner=0", "--group=0", "--mode=go-w,a+rX"]
    call("tar", "-I", "xz -6 -T0", "--sort=name", *owner, "-cf", archive, "-C", DIST, APP.name)
    made = [APP, archive]
    if shutil.which("dpkg-deb"):
        made.append(debian.build(APP, __version__, BUILD / "deb", DIST))
    else:
        print("This system has no dpkg, so no .deb was made.")
    for path in made:
        print(f"{megabytes(path):6.1f} MB  dist/{path.name}")
    if megabytes(APP) > MOST_UNPACKED or megabytes(archive) > MOST_XZ:
        sys.exit(f"The bundle must stay within {MOST_UNPACKED} MB, and {MOST_XZ} MB as xz.")


def draw_banner() -> None:
    """Draws the picture beside the installer's first and last pages, at twice its size for sharp screens."""
    draw_icon("banner.png", 216)
    banner = QImage(328, 628, QImage.Format.Format_RGB888)
    banner.fill(QColor("#e9e7fc"))
    with QPainter(banner) as painter:
        painter.drawImage(56, 72, QImage(str(BUILD / "icons" / "banner.png")))
    banner.save(str(BUILD / "icons" / "banner.bmp"))


def for_windows() -> None:
    draw_icon("rolecall.ico", 256)
    draw_banner()
    freeze()
    installer.build(__version__)


def for_macos() -> None:
    draw_icon("rolecall.icns", 512)
    freeze()
    stage = BUILD / "dmg"
    shutil.rmtree(stage, ignore_errors=True)
    call("ditto", DIST / "Rolecall.app", stage / "Rolecall.app")
    (stage / "Applications").symlink_to("/Applications")
    image = DIST / f"rolecall-{__version__}-macos-{platform.machine()}.dmg"
    call("hdiutil", "create", "-volname", "Rolecall", "-srcfolder", stage, "-format", "UDZO", "-ov", image)


if __name__ == "__main__":
    try:
        {"win32": for_windows, "darwin": for_macos}.get(sys.platform, for_linux)()
    except subprocess.CalledProcessError as error:
        sys.exit(str(error))
