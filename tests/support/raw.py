"""A bare client of docs/reference/protocol.md, on the stock protobuf library."""
import importlib.util
import json
import random
import socket
import ssl
import struct
import subprocess
import tempfile
from pathlib import Path

from support.programs import PATIENCE


def _compile():
    folder = Path(__file__).resolve().parents[2] / "proto"
    with tempfile.TemporaryDirectory() as out:
        subprocess.run(["protoc", f"-I{folder}", f"--python_out={out}", "sibyl.proto"], check=True)
        spec = importlib.util.spec_from_file_location("sibyl_pb2", Path(out, "sibyl_pb2.py"))
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    return module


pb = _compile()


class Refused(Exception):
    def __init__(self, error):
        super().__init__(error.message)
        self.code, self.message = pb.Error.Code.Name(error.code), error.message


def frame(message):
    payload = message.SerializeToString()
    return struct.pack(">I", len(payload)) + payload


def pack_bits(bits):
    return sum(int(bit) << i for i, bit in enumerate(bits)).to_bytes((len(bits) + 7) // 8, "little")


def unpack_bits(data, count):
    return [data[i // 8] >> i % 8 & 1 for i in range(count)]


def words(batch, continues=()):
    """A word is a list of symbol numbers, in an alphabet of at most 256."""
    return pb.Words(symbols=b"".join(map(bytes, batch)), lengths=map(len, batch),
                    continues=pack_bits(continues))


def assignments(batch):
    return pb.Words(symbols=b"".join(map(pack_bits, batch)), lengths=map(len, batch))


def unpack_words(message):
    symbols = iter(message.symbols)
    return [[next(symbols) for _ in range(length)] for length in message.lengths]


def dfa(model):
    """The Machine of a DFA in model JSON."""
    rows = model["transitions"]
    return pb.Machine(size=len(rows), start=model["initial"], next=sum(rows, []),
                      labels=[int(state in model["accepting"]) for state in range(len(rows))])


class Raw:
    """One connection. With a token it says hello. It keeps the position of its session."""

    def __init__(self, address, token=None, tls=False):
        host, port = address.rsplit(":", 1)
        self.socket = socket.create_connection((host, int(port)), timeout=PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
            self.socket = context.wrap_socket(self.socket)
        self.input = self.socket.makefile("rb")
        self.last_id = self.position = self.session = 0
        if token is not None:
            try:
                self.welcome = self.request(hello=pb.Hello(version=1, token=token,
                                                           kinds=len(pb.Kind.keys())))
            except Exception:
                self.close()
                raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.input.close()
        self.socket.close()

    def send(self, **body):
        self.last_id += 1
        self.socket.sendall(frame(pb.Request(id=self.last_id, **body)))
        return self.last_id

    def receive(self):
        """The next Reply, or None once the server has hung up."""
        try:
            header = self.input.read(4)
        except ConnectionResetError:
            return None
        if not header:
            return None
        return pb.Reply.FromString(self.input.read(struct.unpack(">I", header)[0]))

    def request(self, **body):
        """The body of the reply; raises Refused."""
        sent = self.send(**body)
        reply = self.receive()
        if reply is None:
            raise ConnectionError("the server hung up")
        if reply.HasField("error"):
            raise Refused(reply.error)
        assert reply.id == sent
        return getattr(reply, reply.WhichOneof("body"))

    def call(self, call, /, **arguments):
        result = self.request(call=pb.Call(name=call, arguments=json.dumps(arguments)))
        return json.loads(result.json)

    def status(self, target):
        return self.request(status=pb.GetStatus(target=target))

    def open(self, target, mode="CURRENT", session=None, seed=1, attempt=0):
        self.session = session or random.SystemRandom().getrandbits(63) + 1
        opened = self.request(open=pb.Open(target=target, mode=mode, session=self.session,
                                           seed=seed, attempt=attempt))
        self.position = opened.position
        return opened

    def membership(self, message, position=None):
        """The Answers to a Words message. With a position, it leaves the session's alone."""
        at = self.position if position is None else position
        answers = self.request(membership=pb.Membership(position=at, words=message))
        self.position += answers.count if position is None else 0
        return answers

    def ask(self, batch, continues=()):
        """One bit for each word that was answered."""
        answers = self.membership(words(batch, continues))
        return unpack_bits(answers.values, answers.count)

    def equivalence(self, machine, position=None):
        at = self.position if position is None else position
        verdict = self.request(equivalence=pb.Equivalence(position=at, hypothesis=machine))
        self.position += position is None
        return verdict
