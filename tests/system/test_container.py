"""The image, built and run by buildah. With no Docker engine, the test plays Compose's part: both
services run in one container, and so share its volume."""
import json
import shlex

import yaml

from support.manual import example

AS_ROOT = "sudo STORAGE_DRIVER=vfs"
COMPOSE = "docker compose -f docker/compose.yaml "


def inside(*command):
    return f"{AS_ROOT} buildah run --isolation chroot running -- {shlex.join(command)}"


def test_the_image_serves_its_client_and_keeps_its_data(debian, source):
    debian.install("buildah", "debootstrap")
    debian.receive(source, "sibyl")
    debian.run(f"cd sibyl; {AS_ROOT} bash -ec {shlex.quote(example('install.md', 'buildah bud'))}",
               online=True)
    image = json.loads(debian.run(f"{AS_ROOT} buildah inspect sibyl"))["Docker"]["config"]
    compose = yaml.safe_load((source / "docker/compose.yaml").read_text())
    client = compose["services"]["client"]["entrypoint"]
    health = inside(*image["Healthcheck"]["Test"][1:])
    debian.run(f"{AS_ROOT} buildah from --name running --add-host server:127.0.0.1 sibyl")
    assert debian.run(inside("id", "-un")) == "sibyl\n"

    def up():
        debian.run(f"if {health}; then exit 1; fi")
        debian.run(f"sudo systemd-run --collect --unit server {inside(*image['Cmd'])}")
        debian.wait_for(health)

    first, *rest = example("install.md", "docker compose").splitlines()
    assert first == COMPOSE + "up --detach --build"
    up()
    commands = [shlex.split(line.removeprefix(COMPOSE + "run --rm client ")) for line in rest]
    printed = [debian.run(inside(*client, *command)) for command in commands]
    assert "@my.host.example:7411/" in printed[-1]
    debian.run("sudo systemctl stop server")
    up()
    assert json.loads(debian.run(inside(*client, "status", "maze", "--json")))["state"] == "solved"
