"""A network between a browser and the server, which can lose everything without a word."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, server):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port, self._server_port = self._listener.getsockname()[1], server.port
        self.loses_requests = self.loses_answers = False
        self._sockets = [self._listener]
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self, *, requests=True, answers=True):
        self.loses_requests, self.loses_answers = requests, answers

    def mend(self):
        self.loses_requests = self.loses_answers = False

    def close(self):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                self._sockets.append(browser)
                server = socket.create_connection(("127.0.0.1", self._server_port))
                self._sockets.append(server)
                for ends in ((browser, server, "loses_requests"), (server, browser, "loses_answers")):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, switch):
        """A stream that has lost bytes stays dead."""
        dead = False
        with suppress(OSError):
            while data := source.recv(65536):
                dead = dead or getattr(self, switch)
                if not dead:
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
