"""python -m cardgrid.training [FILE] [--seed N] [--steps N] [--overwrite]

Only the command is here. The work is in `cardgrid.expert.training`.
"""

import argparse
import io
import os
from importlib.util import find_spec
from pathlib import Path

from cardgrid._files import shipped, write

STEPS = 50_000


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m cardgrid.training", description="Train the expert by self-play."
    )
    parser.add_argument("file", nargs="?", type=Path, default=shipped("data") / "expert.npz")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=STEPS, help="about 45 rounds each")
    parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")
    asked = parser.parse_args()
    if asked.steps < 1 or asked.seed < 0:
        parser.error("--steps must be at least 1, and --seed at least 0")
    if asked.file.exists() and not (asked.overwrite and asked.file.is_file()):
        parser.error(f"{asked.file} exists: name another file, or pass --overwrite")
    if not os.access(asked.file.parent, os.W_OK):
        parser.error(f"cannot write in {asked.file.parent}: name a file in another folder")
    if not find_spec("numba"):
        parser.error("training needs numba: pip install numba")

    # Before NumPy loads: the workers are threads already, and their matrices are small.
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    import numpy as np

    from cardgrid.expert.training.run import train

    content = io.BytesIO()
    np.savez_compressed(content, **train(asked.steps, asked.seed)._asdict())
    write(asked.file, content.getvalue(), overwrite=asked.overwrite)
    print(f"Saved {asked.file}")


if __name__ == "__main__":
    main()
