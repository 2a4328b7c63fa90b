"""Runs the named benchmarks, or all: each is a script here that prints its own figures."""
import subprocess
import sys
from pathlib import Path

scripts = {path.stem: path for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))
           if "__main__" in path.read_text()}
names = sys.argv[1:] or list(scripts)
if unknown := [name for name in names if name not in scripts]:
    sys.exit(f"there is no benchmark {unknown[0]}; choose from {', '.join(scripts)}")
for name in names:
    print(f"\n== {name} ==", flush=True)
    subprocess.run([sys.executable, scripts[name]], check=True)
