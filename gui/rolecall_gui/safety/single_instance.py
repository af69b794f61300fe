"""One window for each library. A second start hands its files to the first, and leaves."""

import hashlib
import json
import os
import time
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QDir, QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from rolecall.errors import RolecallError
from rolecall_gui.widgets.text import tr


class SingleInstance(QObject):
    """`summoned` carries the paths that a later start was given, which may be none."""

    second_start = Signal(object)

    def __init__(self, library: Path) -> None:
        super().__init__()
        whose = os.fsencode(os.path.normcase(f"{QDir.homePath()}|{library.resolve()}"))
        self._library, self._name = library, f"rolecall-{hashlib.sha256(whose).hexdigest()[:16]}"
        self._lock = QLockFile(QDir.temp().filePath(f"{self._name}.lock"))
        self._lock.setStaleLockTime(0)  # it is stale when its process has gone, and never by age
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._answer)

    def claim(self, files: Sequence[Path] = (), seconds: float = 15) -> bool:
        """False if another window has the library, and has been told. It may be starting or quitting."""
        deadline = time.monotonic() + seconds
        while not self._lock.tryLock(100):
            if self._lock.error() != QLockFile.LockError.LockFailedError:
                return True  # no lock can be made, and two windows lose nothing
            if self._summon(files):
                return False
            if time.monotonic() > deadline:
                raise RolecallError(tr("{} is open in a window that does not answer.").format(self._library))
        QLocalServer.removeServer(self._name)  # left by a forced quit
        self._server.listen(self._name)
        return True

    def disconnect_clients(self) -> None:
        """From here on, a later start waits for the lock."""
        self._server.close()

    def release(self) -> None:
        self.disconnect_clients()
        self._lock.unlock()

    def _summon(self, files: Sequence[Path]) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self._name)
        if not socket.waitForConnected(500):
            return False
        socket.write(json.dumps([str(path.absolute()) for path in files]).encode() + b"\n")
        socket.waitForBytesWritten(2000)
        socket.disconnectFromServer()
        return True

    def _answer(self) -> None:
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
