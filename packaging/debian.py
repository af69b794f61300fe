"""Wraps the Linux bundle as a .deb, with what a desktop needs to list it and to open its files."""

import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ICON = HERE.parent / "resources" / "rolecall_resources" / "icons" / "rolecall.svg"

# The system's own triggers refresh the menu, icon and file type caches, so there are no install scripts.
SHARED = {
    "applications/rolecall.desktop": HERE / "linux" / "rolecall.desktop",
    "icons/hicolor/scalable/apps/rolecall.svg": ICON,
    "metainfo/app.rolecall.Rolecall.metainfo.xml": HERE / "linux" / "rolecall.metainfo.xml",
    "mime/packages/rolecall.xml": HERE / "linux" / "mime.xml",
}

CONTROL = """\
Package: rolecall
Version: {version}
Architecture: {architecture}
Maintainer: The Rolecall authors
Installed-Size: {size}
Depends: {depends}
Recommends: hicolor-icon-theme, shared-mime-info, xdg-utils
Section: games
Priority: optional
Description: offline character manager and fight runner for tabletop games
 Players build and print characters, and game masters keep a roster and run
 fights. Rolecall is a free, unofficial fan tool.
"""


def output(*command: str | Path, folder: Path | None = None) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def lay_out(app: Path, root: Path) -> None:
    shutil.copytree(app, root / "usr/lib/rolecall", symlinks=True)
    (root / "usr/bin").mkdir()
    (root / "usr/bin/rolecall").symlink_to("../lib/rolecall/rolecall")
    for place, source in SHARED.items():
        target = root / "usr/share" / place
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    (root / "usr/share/doc/rolecall").mkdir(parents=True)
    own = (path.read_bytes() for path in (HERE.parent / "LICENSE", HERE / "licences" / "Games.txt"))
    (root / "usr/share/doc/rolecall/copyright").write_bytes(b"\n".join(own))
    (root / "usr/share/doc/rolecall/licences").symlink_to("../../../lib/rolecall/_internal/licences")
    (root / "DEBIAN").mkdir()
    for path in (root, *root.rglob("*")):  # whatever the builder's umask
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path == root / "usr/lib/rolecall/rolecall" else 0o644)


def depends(root: Path) -> str:
    """The packages, with their least versions, that hold what the bundle links to and does not carry."""
    app = root / "usr/lib/rolecall"
    binaries = [app / "rolecall", *(path for path in app.rglob("*.so*") if not path.is_symlink())]
    (root.parent / "control").write_text("Source: rolecall\n\nPackage: rolecall\nArchitecture: any\n")
    options = ["-O", "--warnings=0", "--ignore-missing-info", f"-l{app / '_internal'}"]
    return output("dpkg-shlibdeps", *options, *binaries, folder=root.parent.parent).partition("=")[2]


def build(app: Path, version: str, work: Path, destination: Path) -> Path:
    shutil.rmtree(work, ignore_errors=True)
    root = work / "debian" / "rolecall"
    lay_out(app, root)
    architecture = output("dpkg", "--print-architecture")
    size = sum(path.lstat().st_size for path in root.rglob("*")) // 1024
    control = CONTROL.format(version=version, architecture=architecture, size=size, depends=depends(root))
    (root / "DEBIAN/control").write_text(control)
    package = destination / f"rolecall_{version}_{architecture}.deb"
    output("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, package)
    return package
