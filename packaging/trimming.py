"""Decides which of the files that PyInstaller finds go into the bundle."""

from collections.abc import Callable, Iterable
from fnmatch import fnmatch
from pathlib import Path, PurePath

Entry = tuple[str, str, str]  # PyInstaller's: place in the bundle, source, kind

PLUGINS = (
    "iconengines/*qsvgicon.*",
    *(f"imageformats/*q{name}.*" for name in ("gif", "ico", "jpeg", "svg", "webp")),
    *(f"platforms/*q{name}.*" for name in ("cocoa", "offscreen", "wayland", "windows", "xcb")),
    "platforminputcontexts/*compose*",
    "platforminputcontexts/*ibus*",
    "platformthemes/*xdgdesktopportal*",  # the desktop's file dialogs and colour scheme, without GTK
    "printsupport/*",
    "styles/*",
    "wayland-decoration-client/*",
    "wayland-shell-integration/*xdg-shell*",
)

# The Linux libraries that a desktop may lack, or have in another version. The others are left to the system,
# whose graphics drivers and font settings need its own copies.
CARRIED = (
    "libpython3*",
    *(f"lib{name}.so*" for name in ("bz2", "expat", "ffi", "lzma", "sqlite3", "uuid")),
    *(f"libxcb-{name}.so*" for name in ("cursor", "icccm", "image", "keysyms", "render-util", "util")),
)


def matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def is_wanted(entry: Entry) -> bool:
    place = PurePath(entry[0]).as_posix()
    if not place.startswith("PySide6/"):
        return True
    if "/plugins/" in place:
        return matches(place.partition("/plugins/")[2], PLUGINS)
    return not matches(place, ("*/translations/*", "*/opengl32sw.dll"))


def is_system_library(entry: Entry) -> bool:
    """On Linux. A wheel's libraries keep their folders, so those at the top come from the system."""
    return entry[2] == "BINARY" and "/" not in entry[0]


def linked(binaries: list[Entry], needs: Callable[[str], Iterable[str]]) -> list[Entry]:
    """On Linux, drops the libraries that the system has, and those that only dropped plugins needed."""
    kept = {
        (place, source, kind)
        for place, source, kind in binaries
        if kind == "EXTENSION" or "/plugins/" in place or place.startswith("libpython")
    }
    offered = {
        Path(entry[0]).name: entry
        for entry in binaries
        if not is_system_library(entry) or matches(entry[0], CARRIED)
    }
    waiting = list(kept)
    while waiting:
        found = {offered[name] for name in needs(waiting.pop()[1]) if name in offered} - kept
        kept |= found
        waiting += found
    return sorted(kept)


def without_dangling_links(datas: list[Entry], binaries: list[Entry]) -> list[Entry]:
    places = {entry[0] for entry in binaries}
    return [entry for entry in datas if entry[2] != "SYMLINK" or entry[1] in places]
