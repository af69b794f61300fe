"""Finds the app's windows on the screen, for the trials of a package. Standard library only."""

import os
import subprocess
import sys

_TALLEST_BOX = 400  # pixels: an error box is also titled Rolecall, but is small

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    user32 = ctypes.windll.user32
    user32.FindWindowExW.restype = user32.GetForegroundWindow.restype = wintypes.HWND

    def windows(process_id: int) -> dict[int, int]:
        """Returns the height of each visible window of the process, by its handle."""
        found, handle = {}, None
        while handle := user32.FindWindowExW(None, wintypes.HWND(handle), None, None):
            window, owner, place = wintypes.HWND(handle), wintypes.DWORD(), wintypes.RECT()
            user32.GetWindowThreadProcessId(window, ctypes.byref(owner))
            if owner.value == process_id and user32.IsWindowVisible(window):
                user32.GetWindowRect(window, ctypes.byref(place))
                found[handle] = place.bottom - place.top
        return found

    def heights(process_id: int, display: str) -> list[int]:
        return list(windows(process_id).values())

    def minimise(handle: int) -> None:
        user32.ShowWindow(wintypes.HWND(handle), 6)  # SW_MINIMIZE

    def is_in_front(handle: int) -> bool:
        return user32.GetForegroundWindow() == handle and not user32.IsIconic(wintypes.HWND(handle))

else:

    def heights(process_id: int, display: str) -> list[int]:
        """Returns the height of each visible window on the display that is titled Rolecall."""
        search = ["xdotool", "search", "--onlyvisible", "--name", "Rolecall", "getwindowgeometry", "--shell"]
        environment = os.environ | {"DISPLAY": display}
        lines = subprocess.run([*search, "%@"], env=environment, capture_output=True, text=True).stdout
        return [int(line[7:]) for line in lines.split() if line.startswith("HEIGHT=")]


def shows_main_window(process_id: int, display: str = "") -> bool:
    return any(height > _TALLEST_BOX for height in heights(process_id, display))


def shows_only_a_box(process_id: int, display: str = "") -> bool:
    return 0 < max(heights(process_id, display), default=0) <= _TALLEST_BOX
