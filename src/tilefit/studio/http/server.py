"""Running the studio on this machine's loopback address."""

import errno
import gc
import socket
import sys
from importlib import import_module
from pathlib import Path
from types import FrameType

import uvicorn
from platformdirs import user_data_path

from tilefit.errors import PuzzleError
from tilefit.studio.folder_store import FolderStore
from tilefit.studio.http.app import create_app
from tilefit.studio.service.routes import Service

HOST = "127.0.0.1"


class Server(uvicorn.Server):
    """Listens from the moment that it is made. Port 0 takes any that is free."""

    def __init__(self, port: int, folder: Path | None = None) -> None:
        folder = folder or user_data_path("tilefit", appauthor=False) / "puzzles"
        self.service = Service(FolderStore(folder))
        self._listener = _listen(port)
        self.url = f"http://{HOST}:{self._listener.getsockname()[1]}"
        app = create_app(self.service)
        super().__init__(uvicorn.Config(app, log_level="error", lifespan="off", ws="none"))

    def serve_until_stopped(self) -> None:
        with self._listener:
            _keep_pauses_short()
            self.run([self._listener])

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.service.cancel_all()  # uvicorn waits for the responses that report on them
        super().handle_exit(sig, frame)


def _keep_pauses_short() -> None:
    """Requests share the interpreter with the searches, so whatever holds it delays them."""
    sys.setswitchinterval(0.0005)
    # Loading this in mid-search would hold it for a tenth of a second, and so would each full
    # collection if it looked at every library's objects.
    import_module("ortools.sat.python.cp_model")
    gc.freeze()


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PuzzleError(
                f"port {port} is in use. If that is the studio, it is at http://{HOST}:{port}; "
                "otherwise choose another with --port"
            ) from None
        cause = "permission denied" if error.errno == errno.EACCES else error.strerror
        raise PuzzleError(f"cannot listen on port {port}: {cause}") from None
    # Without this, each small answer on a kept connection waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
