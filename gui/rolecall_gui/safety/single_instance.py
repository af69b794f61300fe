"""Keeps to one window for each library. A second start sends its files to the first, and exits."""

import hashlib
import json
import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QDir, QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from rolecall.errors import RolecallError
from rolecall_gui.widgets.text import tr


class SingleInstance(QObject):
    """The lock on a library's window. `second_start` carries a later start's files, which may be none."""

    second_start = Signal(object)

    def __init__(self, library: Path) -> None:
        super().__init__()
        identity = os.fsencode(os.path.normcase(f"{QDir.homePath()}|{library.resolve()}"))
        self._library, self._name = library, f"rolecall-{hashlib.sha256(identity).hexdigest()[:16]}"
        self._lock = QLockFile(QDir.temp().filePath(f"{self._name}.lock"))
        self._lock.setStaleLockTime(0)  # it is stale when its process has gone, and never by age
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._receive_files)

    def claim(self, files: Sequence[Path] = (), seconds: float = 15) -> bool:
        """Returns True if this process may open the window, or False once another has been sent `files`.

        It keeps trying for `seconds`, since the other window may be starting or quitting, and then raises.
        """
        deadline = time.monotonic() + seconds
        while not self._lock.tryLock(100):
            if self._lock.error() != QLockFile.LockError.LockFailedError:
                return True  # the lock file can't be created, and a second window is harmless
            if self._send_files(files):
                return False
            if time.monotonic() > deadline:
                raise RolecallError(tr("{} is open in a window that does not answer.").format(self._library))
        QLocalServer.removeServer(self._name)  # left by a forced quit
        self._server.listen(self._name)
        return True

    def stop_listening(self) -> None:
        """Stops answering later starts, which then wait for the lock to be released."""
        self._server.close()

    def release(self) -> None:
        """Stops listening and releases the lock."""
        self.stop_listening()
        self._lock.unlock()

    def _send_files(self, files: Sequence[Path]) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self._name)
        if not socket.waitForConnected(500):
            return False
        self._yield_foreground()
        socket.write(json.dumps([str(path.absolute()) for path in files]).encode() + b"\n")
        socket.waitForBytesWritten(2000)
        socket.disconnectFromServer()
        return True

    def _yield_foreground(self) -> None:
        """Lets the lock's holder come forward. Windows gives that right only to the program just started."""
        if sys.platform == "win32":
            import ctypes

            process_id = self._lock.getLockInfo()[0]
            ctypes.windll.user32.AllowSetForegroundWindow(process_id)

    def _receive_files(self) -> None:
        while socket := self._server.nextPendingConnection():
            while not socket.canReadLine() and socket.waitForReadyRead(500):
                pass
            line = bytes(socket.readLine().data())
            socket.deleteLater()
            try:
                paths = [Path(each) for each in json.loads(line)]
            except (TypeError, ValueError):
                paths = []
            self.second_start.emit(paths)
