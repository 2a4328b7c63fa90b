"""The image, built and run by buildah. With no Docker engine, the test plays Compose's part."""
import json
import shlex

import yaml

from support.manual import example

BUILDAH = "sudo STORAGE_DRIVER=vfs"
COMPOSE = "docker compose -f docker/compose.yaml "


def in_container(service, *command):
    """The command line that runs a command in one of compose.yaml's services."""
    volumes = [f"--volume=/srv/{volume}" for volume in service["volumes"]]
    return f"{BUILDAH} buildah run --isolation chroot --add-host server:127.0.0.1 " + shlex.join(
        [*volumes, f"{service['image']}-working-container", "--", *command])


def test_the_image_serves_its_client_and_keeps_its_data(debian, source):
    debian.install("buildah", "debootstrap")
    debian.receive(source, "sibyl")
    debian.run(f"cd sibyl; {BUILDAH} bash -ec {shlex.quote(example('install.md', 'buildah bud'))}",
               online=True)
    image = json.loads(debian.run(f"{BUILDAH} buildah inspect sibyl"))["Docker"]["config"]
    services = yaml.safe_load((source / "docker/compose.yaml").read_text())["services"]
    server, client = services["server"], services["client"]
    health = in_container(server, *image["Healthcheck"]["Test"][1:])
    debian.run(f"{BUILDAH} buildah from sibyl; sudo install -d -o 10001 /srv/data /srv/work")
    assert debian.run(in_container(server, "id", "-un")) == "sibyl\n"

    def up():
        debian.run(f"if {health}; then exit 1; fi")
        debian.run(f"sudo systemd-run --unit server {in_container(server, *image['Cmd'])}")
        debian.wait_for(health)

    first, *rest = example("install.md", "docker compose").splitlines()
    assert first == COMPOSE + "up --detach --build"
    up()
    printed = [debian.run(in_container(client, *client["entrypoint"], *shlex.split(
        line.removeprefix(COMPOSE + "run --rm client ")))) for line in rest]
    assert "@my.host.example:7411/" in printed[-1]
    debian.run("sudo systemctl stop server; sudo systemctl reset-failed")
    up()
    status = debian.run(in_container(client, *client["entrypoint"], "status", "maze", "--json"))
    assert json.loads(status)["state"] == "solved"
