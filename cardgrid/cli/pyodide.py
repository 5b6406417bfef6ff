"""`cardgrid pyodide`."""

import argparse
from functools import partial
from pathlib import Path

from cardgrid.cli.options import add_message_language
from cardgrid.i18n import phrase, say
from cardgrid.teaching.site.pyodide import download

SUMMARY = phrase(
    "Download a local Pyodide, for a site that needs no network (see `site --pyodide`)."
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help=say("where to put it"))
    add_message_language(parser)


def run(args: argparse.Namespace) -> int:
    folder = download(args.folder, report=partial(print, flush=True))
    print(
        say(
            'Done. Build the site with: cardgrid site SITE --pyodide "{folder}"',
            folder=folder,
        )
    )
    return 0
