import multiprocessing
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import logictool
import pytest
from logictool._server import Server, client

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and signals")


def answers_right(percent: int) -> bool:
    theory = f"Dave is big. With the probability of {percent}%, if someone is big then they are green."
    return bool(logictool.probability(theory, "Dave is green.") == percent / 100)


def server() -> Server:
    assert answers_right(1)
    assert client.server
    return client.server


def test_threads_get_their_own_answers() -> None:
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(answers_right, range(100)))


@posix
def test_a_fork_gets_a_server_of_its_own_even_during_a_call() -> None:
    before = server()
    with client.lock, multiprocessing.get_context("fork").Pool(2) as pool:
        assert all(pool.map_async(answers_right, range(100)).get(60))
    assert server() is before


@posix
def test_a_dead_server_is_reported_and_replaced() -> None:
    server().process.kill()
    with pytest.raises(logictool.ServerError, match="killed by signal 9"):
        answers_right(2)
    assert answers_right(3)


@posix
def test_a_server_that_cannot_run_is_reported(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    client.stop()
    broken = tmp_path / "logictool"
    monkeypatch.setenv("LOGICTOOL_BINARY", str(broken))
    with pytest.raises(logictool.ServerError, match="cannot start .*logictool: No such file"):
        answers_right(4)
    broken.write_text("#!/bin/sh\necho out of memory >&2\nexit 3\n")
    broken.chmod(0o700)
    with pytest.raises(logictool.ServerError, match="status 3 before it answered:\nout of memory"):
        answers_right(4)


@posix
def test_an_interrupted_call_leaves_no_reply_for_the_next() -> None:
    before = server()
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.05)
    with pytest.raises(KeyboardInterrupt):
        logictool.generate(1_000_000)
    signal.signal(signal.SIGALRM, handler)
    assert before.process.returncode == -signal.SIGKILL
    assert answers_right(5)


def test_the_command() -> None:
    source = Path(logictool.__file__).parent.parent
    printed = subprocess.run([sys.executable, "-m", "logictool", "--version"], cwd=source, capture_output=True, check=True).stdout
    assert printed.startswith(b"logictool ")
