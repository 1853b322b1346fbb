"""A proxy on 127.0.0.1 that is as slow as a real link. By default, it is the link to a hub."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue

PACKET = 1500 * 4


@contextmanager
def slow_link(port: int, megabits: float = 10, round_trip: float = 0.1) -> Iterator[int]:
    """Yield a port that leads slowly to another port of this computer. Times are in seconds."""
    up, down = (_Wire(megabits * 1e6 / 8, round_trip / 2) for _ in range(2))

    def accept(listener: socket.socket) -> None:
        with suppress(OSError):  # the listener was closed
            while True:
                browser, _ = listener.accept()
                server = socket.create_connection(("127.0.0.1", port))
                up.connect(browser, server)
                down.connect(server, browser)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, args=[listener], daemon=True).start()
        yield listener.getsockname()[1]


class _Wire:
    """One direction of the link. All connections share its speed."""

    def __init__(self, bytes_per_second: float, delay: float) -> None:
        self._bytes_per_second = bytes_per_second
        self._delay = delay
        self._free_at = 0.0
        self._lock = threading.Lock()

    def connect(self, source: socket.socket, target: socket.socket) -> None:
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        packets: SimpleQueue[tuple[float, bytes]] = SimpleQueue()
        threading.Thread(target=self._receive, args=[source, packets], daemon=True).start()
        threading.Thread(target=self._deliver, args=[target, packets], daemon=True).start()

    def _receive(self, source: socket.socket, packets: SimpleQueue) -> None:
        with suppress(OSError):
            while data := source.recv(PACKET):
                with self._lock:
                    start = max(self._free_at, time.monotonic())
                    self._free_at = start + len(data) / self._bytes_per_second
                    packets.put((self._free_at + self._delay, data))
        packets.put((0, b""))

    def _deliver(self, target: socket.socket, packets: SimpleQueue) -> None:
        with suppress(OSError):
            for arrival, data in iter(packets.get, (0, b"")):
                time.sleep(max(0, arrival - time.monotonic()))
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)
