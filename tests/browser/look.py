"""Run a notebook in JupyterLab and picture it from top to bottom, in both themes.

python tests/browser/look.py notebooks/02-*.ipynb build/pictures [--student] [--axe]
"""

import argparse
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])

from browser.harness import Lab


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("notebook", type=Path)
    parser.add_argument("folder", type=Path, help="where the pictures go")
    parser.add_argument("--student", action="store_true", help="open the student's copy")
    parser.add_argument("--axe", action="store_true", help="list serious accessibility faults")
    parser.add_argument("--theme", choices=["light", "dark"], help="one theme only")
    parser.add_argument("--width", type=int, default=1280)
    parser.add_argument("--height", type=int, default=1600, help="of each picture; 0 for one only")
    args = parser.parse_args()
    flags = ["--lang", "fr"] if args.notebook.parent.name == "fr" else []
    with Lab(*flags) as lab:
        path = student_copy(args.notebook, lab.home) if args.student else args.notebook
        with lab.file(path, viewport=(args.width, 720)) as book:
            try:
                book.run_all()
            finally:
                picture(book, args)


def student_copy(path, folder):
    from cardgrid.teaching.course import lesson

    (folder / path.name).write_bytes(lesson(path, solutions=False))
    return folder / path.name


def picture(book, args):
    for theme in [args.theme] if args.theme else ["light", "dark"]:
        path = args.folder / f"{args.notebook.stem}-{theme}.png"
        print(*book.theme(theme).screenshot(path, page_height=args.height), sep="\n")
        for fault in book.axe() if args.axe else []:
            print(f"axe, {theme}: {fault}")


if __name__ == "__main__":
    main()
