"""Keeps the packaged app's own Qt from the programs that it starts, which could abort on our plugins."""

import os
import sys

ORIGINAL = "QT_PLUGIN_PATH_ORIG"  # where the bundle's entry point keeps the user's own value


def give_back_plugin_path() -> None:
    """Call it once Qt has read the variable, or has failed to start."""
    if (bundle := getattr(sys, "_MEIPASS", None)) and bundle in os.environ.get("QT_PLUGIN_PATH", ""):
        del os.environ["QT_PLUGIN_PATH"]
        if original := os.environ.pop(ORIGINAL, ""):
            os.environ["QT_PLUGIN_PATH"] = original
