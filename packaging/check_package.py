"""`make check-package`: installs GaussViz outside the checkout, from a wheel and from a git URL."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import commands
from places import ROOT
from sandbox import require, scratch


def run(*command: object, cwd: Path) -> str:
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    require(done.returncode == 0, f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def snapshot(repository: Path) -> None:
    """Commits the working tree to a new repository, so that uncommitted work is checked too."""
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
    author = ["-c", "user.name=Check", "-c", "user.email=check@example.invalid", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "--all"], [*author, "commit", "--message=Snapshot"]):
        run("git", *step, cwd=repository)


def files(folder: Path) -> set[Path]:
    found = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder) for path in found}


def check(place: Path) -> None:
    repository, environment = place / "repository", place / "安装 venv"
    snapshot(repository)
    resources = {"_resources" / path for path in files(repository / "resources")}
    expected = files(repository / "gaussviz") | resources
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", repository, cwd=place)

    venv.create(environment, with_pip=True)
    paths = sysconfig.get_paths("venv", vars={"base": environment, "platbase": environment})
    python = shutil.which("python", path=paths["scripts"])
    pip = [python, "-m", "pip"]
    for origin in (next(place.glob("*.whl")), f"git+{repository.as_uri()}"):
        print(f"Installed from {origin}:")
        run(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", origin, cwd=place)
        wrong = files(Path(paths["purelib"], "gaussviz")) ^ expected
        require(not wrong, f"missing or stray in the package: {sorted(map(str, wrong))}")
        script = shutil.which("gaussviz", path=paths["scripts"])
        require(script, "there is no gaussviz command")
        commands.compare_with_source(place, [script], commands.RESOURCES)
        print("  and as python -m gaussviz:")
        commands.compare_with_source(place, [python, "-m", "gaussviz"], ["list topics --lang zh_CN"])
        run(*pip, "uninstall", "--yes", "gaussviz", cwd=place)
    print("The wheel and the git URL passed.")


if __name__ == "__main__":
    with scratch() as temporary:
        check(temporary)
