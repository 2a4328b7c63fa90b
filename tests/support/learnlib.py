"""LearnLib, where LEARNLIB_CLASSPATH names its classes and those that they need."""
import os
import shlex
import subprocess

from support.programs import ROOT

CLASSPATH = os.environ.get("LEARNLIB_CLASSPATH")


class LearnLib:
    """Compiles the adapter, the benchmark's harness and any further sources into `folder`."""

    def __init__(self, folder, *sources):
        subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "-cp", CLASSPATH, "-d", folder,
                        *ROOT.glob("client/bindings/java/sibyl/*.java"),
                        *ROOT.glob("tests/bench/peers/*.java"), *sources], check=True)
        self.java = ["java", "-XX:+UseSerialGC", "-cp", f"{folder}{os.pathsep}{CLASSPATH}"]

    def program(self, *arguments):
        """For --program. These runs are short, so the optimising compiler would only slow them."""
        return shlex.join([*self.java, "-XX:TieredStopAtLevel=1", *arguments])
