"""The server's memory and disk over a long spell of mixed use: 200 rounds of support/soak.py."""
import tempfile

from support.measure import print_table
from support.programs import Server
from support.soak import Soak

ROUNDS, STEP = 200, 25


def rows():
    with tempfile.TemporaryDirectory() as folder, Server(folder, "data", "--tls") as server:
        soak = Soak(server)
        for number in range(1, ROUNDS + 1):
            soak.round()
            if number % STEP == 0:
                disk = sum(each.stat().st_blocks * 512 for each in server.data.iterdir())
                yield number, f"{soak.settle():.1f}", f"{disk / 1e6:.1f}"


if __name__ == "__main__":
    print_table(["rounds", "resident MB", "data folder MB"], rows())
