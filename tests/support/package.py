"""The Python package, imported from the checkout, and what pip needs to install it offline."""
import sys
import zipfile
from pathlib import Path

import google.protobuf

from support.programs import ROOT

PACKAGE = ROOT / "client" / "bindings" / "python"
sys.path.insert(0, str(PACKAGE))
import sibyl as package  # noqa: E402, F401


def write_protobuf_wheel(folder):
    """Stands in for the package index: the system's protobuf library, less its C++ extension."""
    library = Path(google.protobuf.__file__).parent
    version = google.protobuf.__version__
    info = {"METADATA": f"Metadata-Version: 2.1\nName: protobuf\nVersion: {version}\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n", "RECORD": ""}
    with zipfile.ZipFile(Path(folder, f"protobuf-{version}-py3-none-any.whl"), "w") as wheel:
        for module in library.rglob("*.py"):
            wheel.write(module, module.relative_to(library.parents[1]))
        for name, text in info.items():
            wheel.writestr(f"protobuf-{version}.dist-info/{name}", text)
