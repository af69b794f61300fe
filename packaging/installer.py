"""Wraps the Windows bundle in dist as an installer, with NSIS 3.08 or newer.

bundle.py does this on Windows. After a bundle that was built under Wine, run it with Linux's own NSIS:

    python3 packaging/installer.py

Only the standard library may be used here.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
APP, ICONS = HERE.parent / "dist" / "rolecall", HERE.parent / "build" / "icons"


def build(version: str) -> Path:
    """Compiles the installer beside the bundle, and returns its path."""
    if not (APP / "rolecall.exe").exists():
        sys.exit("There is no Windows bundle in dist. Build it with: python packaging/dev.py bundle")
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    compiler = shutil.which("makensis") or shutil.which("makensis", path=usual)
    if not compiler:
        sys.exit(
            "The app is in dist/rolecall. For its installer, install NSIS and run packaging/installer.py."
        )
    out = APP.with_name(f"rolecall-{version}-windows-setup.exe")
    values = {
        "VERSION": version,
        "APP": APP,
        "ICON": ICONS / "rolecall.ico",
        "BANNER": ICONS / "banner.bmp",
        "OUT": out,
    }
    defines = [f"-D{name}={value}" for name, value in values.items()]
    if subprocess.call([compiler, "-V2", "-WX", *defines, str(HERE / "windows" / "rolecall.nsi")]):
        sys.exit("NSIS could not compile the installer.")
    print(f"{out.stat().st_size / 1e6:6.1f} MB  dist/{out.name}")
    return out


if __name__ == "__main__":
    source = (HERE.parent / "core" / "rolecall" / "__init__.py").read_text(encoding="utf-8")
    build(re.findall(r'__version__ = "(.+)"', source)[0])
