"""Redis's transactions as a system. One client runs them, and another may write the watched key.

    sibyl learn --system 'python3 redis_transactions.py' --reset RESET \\
        --alphabet MULTI,EXEC,DISCARD,WATCH,UNWATCH,SET,TYPO,OTHER_SET
"""
import sibyl
from local_server import dial, local_server

CONFIGURATION = """
bind {host}
port {port}
save ""
logfile /dev/null
"""

COMMANDS = {"MULTI": "MULTI", "EXEC": "EXEC", "DISCARD": "DISCARD", "WATCH": "WATCH key",
            "UNWATCH": "UNWATCH", "SET": "SET key 1", "TYPO": "STE key 1",
            "OTHER_SET": "SET key 2"}


class Client:
    def __init__(self, port: int) -> None:
        self.connection = dial(port)
        self.replies = self.connection.makefile("rb")

    def call(self, command: str) -> str:
        self.connection.sendall(command.encode() + b"\r\n")
        return self.read()

    def read(self) -> str:
        """A finite model cannot count, so the results of a transaction are left out."""
        line = self.replies.readline().decode().rstrip()
        if not line:
            raise ConnectionError("Redis has hung up")
        if line == "*-1":
            return "nil"
        if line[0] == "*":
            for _ in range(int(line[1:])):
                self.read()
            return "results"
        return line[1:].split()[0]  # OK, QUEUED, or the kind of error


class Transactions:
    def __init__(self, port: int) -> None:
        self.client, self.other = Client(port), Client(port)

    def reset(self) -> None:
        self.client.call("RESET")

    def step(self, name: str) -> str:
        return (self.other if name == "OTHER_SET" else self.client).call(COMMANDS[name])


if __name__ == "__main__":
    with local_server(["redis-server"], CONFIGURATION) as free_port:
        sibyl.serve(Transactions(free_port), COMMANDS)
