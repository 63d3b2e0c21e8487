"""Runs GaussViz as on a stranger's computer: a new home, no Python on PATH, and no root."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from places import ROOT

SOURCE = [sys.executable, ROOT / "main.py"]
NOBODY = 65534
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
# Its probability needs the integrator.
_RECTANGLE = """{"format": "gaussviz-scene", "version": 1, "tables": [null], "document": {
    "names": ["x", "y"], "probability": {"shape": "rectangle"}, "components": [{
        "gaussian": {"mean": [0, 0], "cov": [[5, 2], [2, 2]]},
        "form": {"kind": "covariance", "numbers": [5, 2, 2, 2]}}]}}"""
_INHERITED = ("DISPLAY", "SYSTEMROOT", "WINDIR", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


class Failure(Exception):
    pass


def require(condition: object, problem: str) -> None:
    if not condition:
        raise Failure(problem)


@contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder that any user may enter. A failure inside ends the program."""
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    with tempfile.TemporaryDirectory(prefix="gaussviz-", ignore_cleanup_errors=True) as name:
        Path(name).chmod(0o755)
        try:
            yield Path(name).resolve()
        except Failure as failure:
            raise SystemExit(f"FAILED: {failure}") from None


class Sandbox:
    """One start of a program. Its home is also its working folder."""

    def __init__(self, parent: Path, program: list, unprivileged: bool = False) -> None:
        self.home = Path(tempfile.mkdtemp(prefix="主页 ", dir=parent))
        self._program = program
        self._user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if unprivileged and IS_ROOT else {}
        self._environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        self._environment |= {"HOME": str(self.home), "USERPROFILE": str(self.home), "LANG": "C.UTF-8"}
        self._environment["PYTHONUTF8"] = "1"  # the frozen app ignores it
        # platformdirs asks Windows for its folders, unless WIN_PD_OVERRIDE names them.
        for name in (
            *("PATH", "TEMP", "TMPDIR", "WIN_PD_OVERRIDE_APPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA"),
            *("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR", "XDG_STATE_HOME"),
        ):
            (self.home / name).mkdir(mode=0o700)
            self._environment[name] = str(self.home / name)
        key = Path(os.environ.get("XAUTHORITY", Path.home() / ".Xauthority"))
        if key.is_file():
            self._environment["XAUTHORITY"] = str(shutil.copy(key, self.home))
        shutil.copytree(ROOT / "tests" / "files" / "samples", self.home / "samples")
        with zipfile.ZipFile(self.home / "samples" / "rectangle.gaussviz", "w") as scene:
            scene.writestr("scene.json", _RECTANGLE)
        # Only a table of over 100 kB is parsed by pandas.
        (self.home / "samples" / "long.csv").write_text(
            "".join(f"{n % 97},{n % 89}.5,0.{n}\n" for n in range(12_000))
        )
        if self._user:
            for path in (self.home, *self.home.rglob("*")):
                os.chown(path, NOBODY, NOBODY)

    def start(self, arguments: str, display: bool = True) -> subprocess.Popen:
        self._arguments = arguments
        environment = {key: value for key, value in self._environment.items() if display or key != "DISPLAY"}
        with (self.home / "stdout").open("wb") as stdout, (self.home / "stderr").open("wb") as stderr:
            return subprocess.Popen(
                [*self._program, *shlex.split(arguments)],
                cwd=self.home,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                **self._user,
            )

    def run(self, arguments: str) -> str:
        """With no display. Returns what the program printed."""
        self.finish(self.start(arguments, display=False))
        return (self.home / "stdout").read_text(encoding="utf-8")

    def finish(self, process: subprocess.Popen, seconds: float = 120) -> None:
        try:
            process.wait(seconds)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
            self.fail(f"it had not ended after {seconds} s")
        if process.returncode:
            self.fail(f"it ended with status {process.returncode}")
        self.check_log()

    def check_log(self) -> None:
        """The app survives an exception, so its status does not tell."""
        for log in self.home.rglob("gaussviz.log"):
            self.fail(f"it logged an exception:\n{log.read_text(encoding='utf-8')}")
        if "Traceback" in self.stderr():
            self.fail("it printed an exception")

    def stderr(self) -> str:
        return (self.home / "stderr").read_text(encoding="utf-8", errors="replace")

    def fail(self, problem: str) -> None:
        printed = re.sub(r"(?m)^import time:.*\n", "", self.stderr())
        raise Failure(f"{self._program[-1]} {self._arguments}: {problem}\n{printed}")
