"""The bundle's entry point."""

import os
import sys
from pathlib import Path

from rolecall_gui import environment
from rolecall_gui.cli import main

if sys.platform == "linux":
    # This stands in for PyInstaller's Qt hook, which would load Qt even to roll a die.
    os.environ[environment.ORIGINAL] = os.environ.get("QT_PLUGIN_PATH", "")
    os.environ["QT_PLUGIN_PATH"] = str(Path(__file__).parent / "PySide6" / "Qt" / "plugins")
    # The loader has read this already. A browser or file manager that we start must not get our libraries.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original

sys.exit(main())
