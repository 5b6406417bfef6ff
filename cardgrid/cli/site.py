"""`cardgrid site`."""

import argparse
from functools import partial
from pathlib import Path

from cardgrid.cli.options import add_copy_options
from cardgrid.i18n import phrase, say
from cardgrid.teaching.site.build import build_site

SUMMARY = phrase(
    "Build the course as a static site that runs in the browser, with nothing to install."
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help=say("new, or a site made before")
    )
    add_copy_options(parser)
    parser.add_argument(
        "--pyodide",
        type=Path,
        metavar="PATH",
        help=say(
            "bundle this local Pyodide (see `cardgrid pyodide`), so the site needs no network"
        ),
    )


def run(args: argparse.Namespace) -> int:
    folder = build_site(
        args.folder,
        args.lang,
        solutions=args.solutions,
        lessons=args.lessons,
        local_pyodide=args.pyodide,
        report=partial(print, flush=True),
    )
    print(
        say(
            "The site is in {folder}. To try it at http://localhost:8000, run:\n  python -m "
            'http.server --bind 127.0.0.1 --directory "{folder}"',
            folder=folder,
        )
    )
    return 0
