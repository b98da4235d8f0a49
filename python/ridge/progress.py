"""A line on the terminal that names the step in progress, once the work has taken a while."""

import sys
import threading
import time

QUIET_SECONDS = 1.0
CLEAR_LINE = "\r\033[K"


class Progress:
    def __init__(self) -> None:
        self._step, self._started = "Starting", time.monotonic()
        self._stream = sys.stderr
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._show, daemon=True)

    def __enter__(self) -> "Progress":
        if self._stream and self._stream.isatty():
            self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        if self._thread.is_alive():
            self._thread.join()

    def step(self, name: str) -> None:
        self._step = name

    def _show(self) -> None:
        if self._done.wait(QUIET_SECONDS):
            return
        while not self._done.is_set():
            seconds = time.monotonic() - self._started
            line = f"{CLEAR_LINE}ridge: {self._step} ({seconds:.0f} s)"
            print(line, end="", file=self._stream, flush=True)
            self._done.wait(0.25)
        print(CLEAR_LINE, end="", file=self._stream, flush=True)
