"""Throwaway Debian systems, booted by systemd-nspawn, for tests that install things. Needs root."""
import shutil
import subprocess
from pathlib import Path

from support.programs import PATIENCE, wait_until

USER = "ada"  # she may use sudo
BUILD_PATIENCE = 10 * PATIENCE

SETTINGS = {
    "/etc/sudoers.d/ada": "Defaults env_keep += DEBIAN_FRONTEND\nada ALL=(ALL) NOPASSWD: ALL\n",
    "/etc/apt/apt.conf.d/yes": "APT::Get::Assume-Yes true;\n",
    "/etc/dpkg/dpkg.cfg.d/quick": "force-unsafe-io\n",
    "/etc/hostname": "box\n",
    "/etc/hosts": "127.0.0.1 localhost box\n",
}


def bootstrap(tree):
    """The least that boots, and sudo."""
    subprocess.run(["debootstrap", "--variant=minbase", "--include=systemd-sysv,dbus,sudo",
                    "bookworm", tree], check=True)


class Debian:
    """A copy of `base`, running. Its network is its own, and holds only loopback."""

    def __init__(self, base, tree):
        self.tree, self.home = tree, tree / "home" / USER
        subprocess.run(["cp", "-a", base, tree], check=True)
        for name, text in SETTINGS.items():
            self.give(name, text)
        subprocess.run(["chroot", tree, "useradd", "--create-home", USER], check=True)

    def __enter__(self):
        self.process = subprocess.Popen(
            ["systemd-nspawn", "--quiet", "--directory", self.tree, "--machine=box", "--boot",
             "--private-network", "--register=no", "--keep-unit", "--link-journal=no",
             "--console=pipe"], stdin=subprocess.DEVNULL)
        wait_until(self._booted, "systemd")
        self.run("sudo systemctl is-system-running --wait || true")
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE)
        shutil.rmtree(self.tree)

    def _booted(self):
        assert self.process.poll() is None, "systemd-nspawn has failed"
        pid = self.process.pid
        self.init = Path(f"/proc/{pid}/task/{pid}/children").read_text().strip()
        return self.init.isdigit() and Path(f"/proc/{self.init}/root/run/systemd/private").exists()

    def run(self, script, online=False):
        """What a script prints when USER runs it; its first failure fails the test. `online` lends
        it this machine's network, for apt; services that it starts stay on the system's own."""
        spaces = ["--mount", "--uts", "--ipc", "--pid", "--cgroup"] + ["--net"] * (not online)
        done = subprocess.run(
            ["nsenter", "--target", self.init, *spaces, "runuser", "--login", USER, "--shell",
             "/bin/bash", "--command",
             f"export DEBIAN_FRONTEND=noninteractive LANG=C.UTF-8; set -ex -o pipefail\n{script}"],
            stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=BUILD_PATIENCE)
        assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
        return done.stdout

    def install(self, *packages):
        self.run(f"sudo apt-get install -qq --no-install-recommends {' '.join(packages)}",
                 online=True)

    def give(self, path, text):
        """Writes a file of root's, at an absolute path or in USER's home."""
        file = self.tree / Path("/home", USER, path).relative_to("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)

    def receive(self, folder, name):
        """Gives USER a copy of a folder."""
        shutil.copytree(folder, self.home / name)
        self.run(f"sudo chown -R {USER} {name}; chmod a+rx {name}")

    def wait_for(self, command):
        return self.run(f"until {command}; do ((SECONDS < {PATIENCE})); sleep 0.2; done")
