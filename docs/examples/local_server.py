"""A private copy of a server, on a free loopback port, for as long as an adapter runs."""
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

HOST = "127.0.0.1"


def dial(port: int) -> socket.socket:
    connection = socket.create_connection((HOST, port))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return connection


def wait_for(server: "subprocess.Popen[bytes]", port: int) -> None:
    while server.poll() is None:
        try:
            return dial(port).close()
        except ConnectionRefusedError:
            time.sleep(0.005)
    sys.exit(f"the server did not start: its exit status is {server.returncode}")


@contextmanager
def local_server(command: list[str], configuration: str) -> Iterator[int]:
    """Runs the command on a file of this configuration, with {host} and {port} filled in, and
    gives the port."""
    program = shutil.which(command[0], path=f"{os.environ.get('PATH', '')}:/usr/sbin")
    if not program:
        sys.exit(f"this example needs the package {command[0]}")
    with socket.socket() as holder, tempfile.TemporaryDirectory() as folder:
        # Linux gives a bound port to nobody else, yet lets the server listen on it.
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind((HOST, 0))
        port = holder.getsockname()[1]
        file = Path(folder, "server.conf")
        file.write_text(configuration.format(host=HOST, port=port))
        with subprocess.Popen([program, *command[1:], file], cwd=folder,
                              stdin=subprocess.DEVNULL, stdout=sys.stderr) as server:
            try:
                wait_for(server, port)
                shutil.rmtree(folder)  # now, so that none is left if the adapter is killed
                yield port
            finally:
                server.kill()
