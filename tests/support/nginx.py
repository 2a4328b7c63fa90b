"""nginx on loopback, as an HTTPS proxy with the least that the manual asks for."""
import contextlib
import shutil
import socket
import subprocess

from support.programs import PATIENCE, reserved, wait_until

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
SETTINGS = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {{
        listen {address} ssl http2;
        ssl_certificate {keys}/certificate.pem;
        ssl_certificate_key {keys}/key.pem;
        location / {{
            proxy_pass http://{upstream};
            proxy_set_header Host $http_host;
        }}
    }}
}}
"""


def listens(address):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(address.split(":")[1]))) == 0


@contextlib.contextmanager
def https_proxy(server, keys):
    """Gives its address. `keys` is a data folder that has a certificate."""
    folder = server.folder / "nginx"
    folder.mkdir()
    address = reserved("127.0.0.1:0", server)
    (folder / "nginx.conf").write_text(
        SETTINGS.format(address=address, keys=keys, upstream=server.http))
    process = subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"])
    try:
        wait_until(lambda: process.poll() is not None or listens(address), "nginx")
        assert process.poll() is None, (folder / "error.log").read_text()
        yield address
    finally:
        process.terminate()
        process.wait(PATIENCE)
