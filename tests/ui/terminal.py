"""The game in a real pseudo-terminal."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

PATIENCE = 60


class Terminal:
    def __init__(
        self, *arguments, program=sys.executable, size=(80, 24), environment=None, reads_screen=True
    ):
        self.master, self.slave = pty.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen) if reads_screen else None
        self.output = b""
        self.resize(*size)
        self.process = subprocess.Popen(
            [program, *arguments],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=os.environ | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | (environment or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

    def resize(self, width, height):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def send(self, text):
        os.write(self.master, text.encode())

    def until(self, is_done):
        deadline = time.monotonic() + PATIENCE
        while not is_done():
            assert time.monotonic() < deadline, self.output[-2000:]
            self.read(0.02)

    def read(self, seconds):
        while select.select([self.master], [], [], seconds)[0]:
            data = os.read(self.master, 1 << 16)
            self.output = self.output[-200_000:] + data
            if self._stream:
                self._stream.feed(data.replace(b"\x1b[>25u", b"").replace(b"\x1b[<u", b""))
            seconds = 0

    def wait_for(self, text):
        self.until(lambda: text in "\n".join(self.screen.display))

    def exit_status(self):
        self.until(lambda: self.process.poll() is not None)
        self.read(0)
        return self.process.returncode

    @property
    def is_restored(self):
        return (
            bool(termios.tcgetattr(self.slave)[3] & termios.ICANON)
            and b"\x1b[?1049l" in self.output
        )
