"""Does the kit install from wheels alone, everywhere? `python tools/platforms.py` asks uv.

Each platform is resolved twice: as a plain install does it, and with wheels only. A package that
differs would be compiled on a user's computer, which mostly has no compiler.
"""

import subprocess
import sys
from itertools import product
from pathlib import Path

PLATFORMS = (
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
# JupyterLab needs PyYAML, which has no wheel there. Without a compiler it installs as plain Python.
EXCEPTIONS = {("aarch64-pc-windows-msvc", "3.11"): ["--no-binary", "pyyaml"]}
PROJECT = Path(__file__).parents[1] / "pyproject.toml"


def resolved(platform: str, python: str, *options: str) -> set[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", str(PROJECT), *options]
    command += ["--python-platform", platform, "--python-version", python]
    done = subprocess.run([*command, "--no-annotate", "--no-header"], capture_output=True)
    if done.returncode:
        raise ValueError(" ".join(done.stderr.decode().split()))
    return set(done.stdout.decode().split())


def main() -> int:
    status = 0
    for platform, python in product(PLATFORMS, PYTHONS):
        try:
            plain = resolved(platform, python)
            wheels_only = ["--only-binary", ":all:", *EXCEPTIONS.get((platform, python), [])]
            built = plain - resolved(platform, python, *wheels_only)
            if built:
                raise ValueError(f"differs with wheels only: {', '.join(sorted(built))}")
            said = next((name for name in plain if name.startswith("numba==")), "no numba")
        except ValueError as error:
            said, status = f"FAILS: {error}", 1
        print(f"{platform:24} {python}  {said}", flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
