"""Runs, tests or packages Rolecall from a clone, on a machine that has only Python.

    python3 packaging/dev.py run [ARGUMENTS FOR ROLECALL]
    python3 packaging/dev.py test [ARGUMENTS FOR PYTEST]
    python3 packaging/dev.py floors [ARGUMENTS FOR PYTEST]    tests on the oldest dependencies allowed
    python3 packaging/dev.py bench     runs each script in tests/benchmarks
    python3 packaging/dev.py bundle    builds the app and this system's packages into dist
    python3 packaging/dev.py smoke     tries the app in dist as a user without Python would

Everything is installed beside the source: into .venv, or for floors into build/floors.
Only the standard library may be used here.
"""

from __future__ import annotations

import ctypes
import hashlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
PYTEST = ("-m", "pytest", "--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal")
OLDEST_GLIBC = {"x86_64": (2, 34), "aarch64": (2, 39)}  # that the pinned PySide6 has a build for

# What Qt loads on Linux and its wheel does not carry: library -> (Debian package, Fedora package).
QT_LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl"),
    "libGL.so.1": ("libgl1", "libglvnd-glx"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}

# What Qt's networking, printing and Wayland parts load. A bundle is checked for every library that it needs.
BUNDLE_LIBRARIES = {
    "libbrotlidec.so.1": ("libbrotli1", "libbrotli"),
    "libcups.so.2": ("libcups2", "cups-libs"),
    "libgssapi_krb5.so.2": ("libgssapi-krb5-2", "krb5-libs"),
    "libwayland-client.so.0": ("libwayland-client0", "libwayland-client"),
    "libwayland-cursor.so.0": ("libwayland-cursor0", "libwayland-cursor"),
}
BUNDLE_PROGRAMS = {
    "objdump": ("binutils", "binutils"),
    "strip": ("binutils", "binutils"),
    "xz": ("xz-utils", "xz"),
}
DEBIAN_PROGRAMS = {"dpkg-shlibdeps": ("dpkg-dev", "dpkg-dev")}
SMOKE_PROGRAMS = {"Xvfb": ("xvfb", "xorg-x11-server-Xvfb"), "xdotool": ("xdotool", "xdotool")}


def call(*command: str | Path) -> None:
    """Runs a command in the project's folder, and stops with its status if it fails."""
    status = subprocess.call(command, cwd=ROOT)
    if status:
        sys.exit(status)


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages(packages: list[tuple[str, str]], purpose: str) -> None:
    """Installs them where we may (Debian, as root). Otherwise stops with the line that does."""
    debian, fedora = (sorted(set(names)) for names in zip(*packages, strict=True))
    if shutil.which("apt-get"):
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            os.environ["DEBIAN_FRONTEND"] = "noninteractive"
            call("apt-get", "update", "-q")
            call("apt-get", "install", "-qy", "--no-install-recommends", *debian)
            return
        line = "sudo apt-get update && sudo apt-get install " + " ".join(debian)
    elif shutil.which("dnf"):
        line = "sudo dnf install " + " ".join(fedora)
    else:
        line = "(your system's equivalents of these Debian packages) " + " ".join(debian)
    sys.exit(f"{purpose} Install what is missing with:\n\n    {line}\n")


def unsupported() -> str:
    """Returns why PySide6 has no build for this system, or ""."""

    def below(version: str, least: tuple[int, int]) -> bool:
        return tuple(int(part) for part in version.split(".")[:2]) < least

    if sys.maxsize < 2**32:
        return "a 32-bit Python. Install a 64-bit one"
    if sys.platform == "darwin" and below(platform.mac_ver()[0], (14, 0)):
        return f"macOS {platform.mac_ver()[0]}. It needs macOS 14 or newer"
    if sys.platform == "linux":
        (library, version), machine = platform.libc_ver(), platform.machine()
        if library != "glibc" or machine not in OLDEST_GLIBC:
            return "this kind of Linux. It needs glibc, on x86_64 or aarch64"
        if below(version, least := OLDEST_GLIBC[machine]):
            return f"glibc {version} on {machine}. It needs glibc {least[0]}.{least[1]} or newer"
    return ""


def ensure_qt_libraries() -> None:
    if sys.platform == "linux":
        missing = [packages for library, packages in QT_LIBRARIES.items() if not loads(library)]
        if missing:
            install_system_packages(missing, "Qt needs system libraries that this machine lacks.")


def missing_programs(programs: dict[str, tuple[str, str]]) -> list[tuple[str, str]]:
    return [packages for program, packages in programs.items() if not shutil.which(program)]


def ensure_bundle_tools() -> None:
    if sys.platform == "linux":
        missing = missing_programs(BUNDLE_PROGRAMS | (DEBIAN_PROGRAMS if shutil.which("dpkg") else {}))
        missing += [packages for library, packages in BUNDLE_LIBRARIES.items() if not loads(library)]
        version = f"{sys.version_info[0]}.{sys.version_info[1]}"
        shared = f"libpython{version}.so.1.0"  # Debian packages it apart from the interpreter
        if not (Path(sys.base_prefix, "lib", shared).exists() or loads(shared)):
            missing.append((f"libpython{version}", "python3-libs"))
        if missing:
            install_system_packages(missing, "Building the bundle needs tools that this machine lacks.")


def ensure_environment(extras: str) -> None:
    """Makes .venv, and installs into it again whenever the dependencies or the folder change."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + bytes(ROOT)
    stamp = ENVIRONMENT / f"installed{extras}"
    wanted = hashlib.sha256(recipe).hexdigest()
    intact = shutil.which("python", path=SCRIPTS)  # its link dangles once the Python that made it is removed
    if intact and stamp.exists() and stamp.read_text() == wanted:
        return
    if not (intact and shutil.which("pip", path=SCRIPTS)):
        if subprocess.call([sys.executable, "-c", "import ensurepip"], stderr=subprocess.DEVNULL):
            install_system_packages([("python3-venv", "python3-pip")], "Python's venv module is missing.")
        call(sys.executable, "-m", "venv", *([] if intact else ["--clear"]), ENVIRONMENT)
    print("Installing Rolecall's dependencies into .venv. This takes a minute, once.", flush=True)
    call(SCRIPTS / "python", "-m", "pip", "install", "-q", "-c", CONSTRAINTS, "-e", f".{extras}")
    stamp.write_text(wanted)


def run(arguments: list[str]) -> None:
    ensure_environment("")
    sys.exit(subprocess.call([str(SCRIPTS / "python"), "-m", "rolecall_gui", *arguments]))


def test(arguments: list[str]) -> None:
    ensure_environment("[dev]")
    call(SCRIPTS / "ruff", "check")
    call(SCRIPTS / "ruff", "format", "--check")
    call(SCRIPTS / "mypy")
    call(SCRIPTS / "lint-imports")
    call(SCRIPTS / "python", *PYTEST, *arguments)


def oldest_dependencies() -> list[str]:
    """Returns a requirement for exactly the minimum version of each dependency in pyproject.toml."""
    import tomllib  # which an older Python lacks, and it must get as far as the message in main

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [each.partition(",")[0].replace(">=", "==") for each in project["dependencies"]]


def floors(arguments: list[str]) -> None:
    environment = ROOT / "build" / "floors"
    python = environment / SCRIPTS.name / "python"
    call(sys.executable, "-m", "venv", environment)
    call(python, "-m", "pip", "install", "-q", *oldest_dependencies(), "-e", ".[dev]")
    call(python, *PYTEST, *arguments)


def bench(arguments: list[str]) -> None:
    ensure_environment("[dev]")
    for script in sorted((ROOT / "tests" / "benchmarks").glob("[!_]*.py")):
        print(f"\n{script.name}", flush=True)
        call(SCRIPTS / "python", script, *arguments)


def bundle(arguments: list[str]) -> None:
    ensure_bundle_tools()
    ensure_environment("[bundle]")
    call(SCRIPTS / "python", ROOT / "packaging" / "bundle.py", *arguments)


def smoke(arguments: list[str]) -> None:
    if sys.platform == "linux" and (missing := missing_programs(SMOKE_PROGRAMS)):
        install_system_packages(missing, "Trying the window needs a virtual screen.")
    call(sys.executable, ROOT / "packaging" / "smoke.py", *arguments)


def main() -> None:
    commands = {"run": run, "test": test, "floors": floors, "bench": bench, "bundle": bundle, "smoke": smoke}
    if len(sys.argv) < 2 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is what an older Python meets first)
        sys.exit("Rolecall needs Python 3.11 or newer.")
    if reason := unsupported():
        sys.exit(f"Rolecall can't run here: its window uses PySide6, which has no build for {reason}.")
    ensure_qt_libraries()
    commands[sys.argv[1]](sys.argv[2:])


if __name__ == "__main__":
    main()
