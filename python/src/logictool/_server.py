"""The process `logictool serve`, which does all the work."""

import atexit
import io
import json
import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any, cast


class Error(Exception):
    """A request that logictool refused, with its reason."""


class ServerError(Error):
    """The server could not start, or ended before it answered. The next call starts another."""


def binary() -> str:
    """Returns the path of the binary: that in LOGICTOOL_BINARY, or else the package's own."""
    name = "logictool.exe" if sys.platform == "win32" else "logictool"
    return os.environ.get("LOGICTOOL_BINARY") or str(Path(__file__).parent / "bin" / name)


class Server:
    """One running process, which answers one request at a time."""

    def __init__(self) -> None:
        self.log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        try:
            # In a session of its own, it does not get the Ctrl-C that is meant for Python.
            self.process = subprocess.Popen(
                [binary(), "serve"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self.log,
                bufsize=0,
                start_new_session=True,
            )
        except OSError as error:
            self.log.close()
            raise ServerError(f"cannot start {binary()}: {error.strerror}; install logictool again") from error
        # Requests are not buffered, so a forked child has no half of one to flush.
        self.requests = cast(io.FileIO, self.process.stdin)
        self.replies = io.BufferedReader(cast(io.FileIO, self.process.stdout), 1 << 16)

    def exchange(self, request: bytes) -> bytes:
        unsent = memoryview(request)
        try:
            while unsent:
                unsent = unsent[self.requests.write(unsent) :]
        except OSError as error:
            raise self.death() from error
        reply = self.replies.readline()
        if not reply.endswith(b"\n"):
            raise self.death()
        return reply

    def death(self) -> ServerError:
        status = self.process.wait()
        how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        self.log.seek(0)
        said = self.log.read(2000).decode(errors="replace").strip()
        return ServerError(f"logictool serve {how} before it answered" + (f":\n{said}" if said else ""))

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self.disown()

    def disown(self) -> None:
        """Closes this process's ends of the pipes, and leaves the server alone."""
        for file in (self.requests, self.replies.raw, self.log):
            file.close()
        self.process.returncode = self.process.returncode or 0  # there is nothing to wait for


class Client:
    """Starts a server at the first call in each process, and shares it between threads."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.server: Server | None = None

    def call(self, method: str, **params: object) -> Any:  # noqa: ANN401
        given = {name: value for name, value in params.items() if value is not None}
        request = encoder.encode({"method": method, "params": given}).encode() + b"\n"
        with self.lock:
            self.server = self.server or Server()
            try:
                line = self.server.exchange(request)
            except BaseException:  # after Ctrl-C too, or the next call would get this one's reply
                self.stop()
                raise
        reply = json.loads(line.decode())
        if "error" in reply:
            raise Error(reply["error"])
        return reply["result"]

    def stop(self) -> None:
        if self.server:
            self.server.stop()
        self.server = None

    def after_fork(self) -> None:
        if self.server:
            self.server.disown()
        self.lock, self.server = threading.Lock(), None


def plain(value: object) -> object:
    """Turns NumPy's arrays and numbers, which pandas and verl pass, into Python's."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"cannot send a {type(value).__name__} to logictool")


encoder = json.JSONEncoder(default=plain, separators=(",", ":"))
client = Client()
atexit.register(client.stop)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=client.after_fork)


def call(method: str, **params: object) -> Any:  # noqa: ANN401
    """Returns the result of a method of the server. A parameter that is None is left out."""
    return client.call(method, **params)
