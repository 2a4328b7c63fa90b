"""A loopback proxy that cuts, stalls or delays the connections through it."""
import contextlib
import select
import socket
import threading
import time

from support.programs import reserved


class Proxy:
    """`allowance()` gives each new connection the bytes that it may carry (up, down) before it is
    cut. While `flowing` is clear, replies are held back. Each read of replies waits `delay`
    seconds. `requests` keeps what the clients sent."""

    def __init__(self, address, allowance=lambda: (1 << 62, 1 << 62), delay=0):
        host, port = address.rsplit(":", 1)
        self.target, self.allowance, self.delay = (host, int(port)), allowance, delay
        self.address = reserved("127.0.0.1:0", self)
        self.listener = socket.create_server(("127.0.0.1", int(self.address.split(":")[1])))
        self.cuts, self.carried, self.requests = 0, [0, 0], bytearray()
        self.flowing, self.holding, self.closing = (threading.Event() for _ in range(3))
        self.flowing.set()
        self.acceptor = threading.Thread(target=self._accept, daemon=True)
        self.acceptor.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        if self.closing.is_set():
            return
        self.closing.set()
        self.listener.shutdown(socket.SHUT_RDWR)
        self.acceptor.join()
        self.listener.close()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                threading.Thread(target=self._serve, args=(client,), daemon=True).start()

    def _serve(self, client):
        with contextlib.suppress(OSError), client, socket.create_connection(self.target) as server:
            ends, left = [client, server], list(self.allowance())
            for end in ends:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while not self.closing.is_set():
                for end in select.select(ends, [], [], 0.05)[0]:
                    if not self._carry(ends, ends.index(end), left):
                        return

    def _carry(self, ends, way, left):
        data = ends[way].recv(65536)
        if way == 1 and self.delay:
            time.sleep(self.delay)
        while way == 1 and not self.flowing.wait(0.01):
            self.holding.set()
            if self.closing.is_set():
                return False
        allowed = data[:left[way]]
        self.carried[way] += len(data)  # before the peer can see them, and the test go on
        if way == 0:
            self.requests.extend(data)
        left[way] -= len(data)
        self.cuts += left[way] < 0
        ends[1 - way].sendall(allowed)
        return bool(data) and left[way] >= 0
