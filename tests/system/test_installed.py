"""Sibyl as docs/guide/install.md installs it, from git and from its packages."""
import json
import re

from support.manual import example
from support.package import write_protobuf_wheel

ORGANISER = "sudo sibyl --token-file /var/lib/sibyl/organiser.token"
PAGES = "http://127.0.0.1:7412"
TOOLS = ["curl", "man-db", "bash-completion", "gcc", "libc6-dev", "pkg-config"]


def start_and_learn(debian):
    """Has a team join the service, and learn `maze`. Gives the server's counts."""
    debian.run(f"""sudo systemctl enable --now sibyld
                   {ORGANISER} target add maze dfa:n=100,k=5
                   sibyl join "$({ORGANISER} team add owls | grep -o 'sibyl://.*')" """)
    learned = json.loads(debian.run("sibyl learn maze --log maze.jsonl --json"))
    logged = (debian.home / "maze.jsonl").read_text().count('"type": "membership"')
    status = counts(debian)
    assert learned["exact"] and learned["membership"] == logged == status["membership"]
    return status


def counts(debian):
    return json.loads(debian.run("sibyl status maze --json"))


def server_process(debian):
    """0 if there is none."""
    return int(debian.run("systemctl show --value --property MainPID sibyld"))


def check_the_whole(debian, source, python):
    version = re.search(r"  version: '(.*)'", (source / "meson.build").read_text())[1]
    assert debian.run("sibyl --version; sibyld --version; pkg-config --modversion sibyl").split(
        ) == ["sibyl", version, "sibyld", version, version]
    assert debian.run("systemd-analyze verify sibyld.service 2>&1") == ""
    assert not server_process(debian)
    start_and_learn(debian)
    assert all("</html>" in debian.run(f"curl -fs {PAGES}/{page}")
               for page in ["", "teach", "watch"])
    debian.run(f"curl -fs {PAGES}/api/server.health")
    assert "--algorithm" in debian.run("man sibyl") and "--listen" in debian.run("man sibyld")
    assert "_sibyl" in debian.run("""bash -ic '. /usr/share/bash-completion/bash_completion
                                               _completion_loader sibyld; complete -p sibyld'""")
    debian.give("tree.c", (source / "docs/examples/tree_learner.c").read_text())
    debian.give("lstar.py", example("python.md", "access, suffixes"))
    debian.run("cc tree.c -o tree $(pkg-config --cflags --libs sibyl)")
    for learner in "./tree", f"{python} lstar.py":
        assert debian.run(f"{learner} maze").startswith("100 states")


def test_from_git(debian, source):
    debian.install("git")
    debian.receive(source, "origin")
    debian.run("cd origin; git init -q; git add .; git -c user.name=a -c user.email=a commit -qm a")
    debian.run("URL=file://$PWD/origin\n" + example("install.md", "git clone"), online=True)
    assert "The counts agree" in debian.run(
        # The README's other command runs the suite, which has run before this.
        "cd sibyl\n" + example("README.md", "./run demo").replace("./run test", ""))
    debian.install(*TOOLS, "python3-venv", "python3-wheel-whl")
    write_protobuf_wheel(debian.home)
    debian.run("""export PIP_NO_INDEX=1 PIP_FIND_LINKS="/usr/share/python-wheels $PWD"
                  python3 -m venv env; env/bin/pip install sibyl/client/bindings/python
                  mv sibyl elsewhere; rm -rf origin""")
    check_the_whole(debian, source, "env/bin/python")
    debian.run("mv elsewhere sibyl; cd sibyl\n" + example("library.md", "cc "))
    debian.run("sudo systemctl disable --now sibyld; sudo ninja -C sibyl/build uninstall")
    assert debian.run("find /usr/local -name '*sibyl*' -type f") == ""


def test_from_the_packages(installed, source):
    installed.install(*TOOLS)
    check_the_whole(installed, source, "python3")


def test_lintian_minds_only_that_the_library_is_in_the_programs_package(installed):
    installed.install("lintian")
    assert [line.split()[2] for line in installed.run("lintian debs/*.deb").splitlines()] == [
        "link-to-shared-library-in-wrong-package", "package-name-doesnt-match-sonames"]


def test_the_data_outlives_a_crash_an_upgrade_and_a_purge(installed):
    status = start_and_learn(installed)
    processes = [server_process(installed)]
    installed.run("sudo systemctl kill --signal KILL sibyld")
    assert json.loads(installed.wait_for("sibyl status maze --json")) == status
    processes.append(server_process(installed))
    installed.run("""dpkg-deb --raw-extract debs/sibyl_*.deb next
                     sed -i 's/^Version: .*/&.1/' next/DEBIAN/control
                     dpkg-deb --root-owner-group --build next""")
    installed.install("./next.deb")
    assert counts(installed) == status and server_process(installed) not in processes
    for removal in "remove", "purge":
        installed.run(f"sudo apt-get {removal} sibyl")
        assert not server_process(installed)
        installed.install("./next.deb")
        installed.run("sudo systemctl enable --now sibyld")
        assert counts(installed) == status


def test_a_service_that_cannot_start_says_so(installed):
    installed.give("/etc/default/sibyld", "SIBYLD_OPTIONS=--colour")
    installed.run("if sudo systemctl start sibyld; then exit 1; fi")
    installed.wait_for("sudo journalctl --unit sibyld | grep -e --colour")
    installed.wait_for("systemctl is-failed sibyld")


def test_prometheus_scrapes_the_public_service(installed):
    installed.install("prometheus", "curl")
    installed.run(example("install.md", "systemctl enable"))
    status = start_and_learn(installed)
    installed.give("/etc/prometheus/prometheus.yml",
                   "global: {scrape_interval: 1s}\n" + example("install.md", "scrape_configs"))
    installed.run("""cd /etc/prometheus
        sudo install -o prometheus -m 600 /var/lib/sibyl/organiser.token sibyl.token
        sudo install /var/lib/sibyl/certificate.pem sibyl.pem
        curl -fs --cacert sibyl.pem --oauth2-bearer $(sudo cat sibyl.token) \\
            https://127.0.0.1:7412/metrics | promtool check metrics
        sudo systemctl restart prometheus""")
    assert f"=> {status['membership']} @" in installed.wait_for(
        "promtool query instant http://127.0.0.1:9090 sibyl_membership_queries_total | grep sibyl")


def test_the_service_is_lent_a_private_key(installed):
    installed.install("openssl", "curl")
    installed.give("/etc/systemd/system/sibyld.service.d/override.conf",
                   example("install.md", "LoadCredential"))
    installed.give("/etc/default/sibyld", "SIBYLD_OPTIONS=--certificate /etc/ssl/sibyl.pem "
                                          "--key /run/credentials/sibyld.service/key")
    installed.run("""sudo openssl req -x509 -noenc -subj /CN=localhost -out /etc/ssl/sibyl.pem \\
                         -keyout /etc/ssl/private/sibyl.key
                     sudo systemctl daemon-reload; sudo systemctl start sibyld
                     curl -fs --cacert /etc/ssl/sibyl.pem https://localhost:7412/""")
