"""Mosquitto's MQTT 3.1.1 sessions as a system. One client comes and goes, and another publishes.

    sibyl learn --system 'python3 mqtt_sessions.py' --reset RESET \\
        --alphabet connect,resume,disconnect,subscribe,unsubscribe,publish,retain

`connect` asks for a clean session, and `resume` for one that outlasts the connection. No step waits
for a time-out: it ends with a ping, and its output is all that comes before the ping's reply.
"""
import socket
from typing import Optional

import sibyl
from local_server import dial, local_server

# A finite model cannot count, so an absent client's queue holds one message.
CONFIGURATION = """
listener {port} {host}
allow_anonymous true
max_queued_messages 1
set_tcp_nodelay true
log_type error
"""

INPUTS = ["connect", "resume", "disconnect", "subscribe", "unsubscribe", "publish", "retain"]
CONNECT, CONNACK, PUBLISH, PUBACK = 1, 2, 3, 4
SUBSCRIBE, SUBACK, UNSUBSCRIBE, UNSUBACK, PINGREQ, PINGRESP, DISCONNECT = range(8, 15)
RETAIN, AT_LEAST_ONCE = 1, 2  # flags of a packet
PACKET_ID = b"\0\1"


def string(text: bytes) -> bytes:
    return len(text).to_bytes(2, "big") + text


def packet(kind: int, body: bytes = b"", flags: int = 0) -> bytes:
    """Every body here is under 128 bytes, so its length takes one."""
    return bytes([kind << 4 | flags, len(body)]) + body


def connect(client: bytes, clean: bool) -> bytes:
    return packet(CONNECT, string(b"MQTT") + bytes([4, clean << 1, 0, 0]) + string(client))


def publish(message: bytes, flags: int = 0) -> bytes:
    return packet(PUBLISH, TOPIC + PACKET_ID + message, AT_LEAST_ONCE | flags)


TOPIC = string(b"news")
PACKETS = {
    "connect": connect(b"reader", clean=True),
    "resume": connect(b"reader", clean=False),
    "disconnect": packet(DISCONNECT),
    "subscribe": packet(SUBSCRIBE, PACKET_ID + TOPIC + b"\1", AT_LEAST_ONCE),
    "unsubscribe": packet(UNSUBSCRIBE, PACKET_ID + TOPIC, AT_LEAST_ONCE),
}


class Client:
    def __init__(self, port: int) -> None:
        self.port = port
        self.connection: Optional[socket.socket] = None

    def send(self, data: bytes) -> list[str]:
        """Gives the names of the packets that come back."""
        self.connection = self.connection or dial(self.port)
        heard: list[str] = []
        try:
            while data := self.exchange(self.connection, data, heard):
                pass
        except ConnectionError:
            self.connection.close()
            self.connection = None
            heard.append("closed")
        return heard

    @staticmethod
    def exchange(connection: socket.socket, data: bytes, heard: list[str]) -> bytes:
        """Gives the acknowledgements that are then owed."""
        connection.sendall(data + packet(PINGREQ))
        owed = b""
        while len(header := connection.recv(2, socket.MSG_WAITALL)) == 2:
            kind = header[0] >> 4
            body = connection.recv(header[1], socket.MSG_WAITALL) if header[1] else b""
            if kind == PINGRESP:
                return owed
            if kind == PUBLISH:
                owed += packet(PUBACK, body[len(TOPIC):][:len(PACKET_ID)])
                heard.append("RETAINED" if header[0] & RETAIN else "PUBLISH")
            elif kind == CONNACK:
                heard.append("CONNACK(session)" if body[0] else "CONNACK")
            else:
                heard.append({PUBACK: "PUBACK", SUBACK: "SUBACK", UNSUBACK: "UNSUBACK"}[kind])
        raise ConnectionError


class Sessions:
    def __init__(self, port: int) -> None:
        self.reader, self.writer = Client(port), Client(port)
        self.writer.send(connect(b"writer", clean=True))

    def reset(self) -> None:
        if self.reader.connection:
            self.step("disconnect")
        self.step("connect")
        self.step("disconnect")
        self.writer.send(publish(b"", RETAIN))  # an empty message clears the retained one

    def step(self, name: str) -> str:
        if name in PACKETS:
            heard = self.reader.send(PACKETS[name])
        else:
            self.writer.send(publish(b"hello", RETAIN if name == "retain" else 0))
            heard = self.reader.send(b"") if self.reader.connection else []
        return "+".join(heard) or "nothing"


if __name__ == "__main__":
    with local_server(["mosquitto", "-c"], CONFIGURATION) as free_port:
        sibyl.serve(Sessions(free_port), INPUTS)
