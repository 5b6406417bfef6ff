"""`cardgrid lab`."""

import argparse
from difflib import get_close_matches
from itertools import pairwise
from pathlib import Path

from cardgrid.cli.options import add_copy_options
from cardgrid.i18n import LANGUAGES, phrase, say
from cardgrid.teaching import course, jupyterlab
from cardgrid.teaching.selection import chosen

SUMMARY = phrase(
    "Copy the lessons to a folder, never over your own work, and open them in JupyterLab."
)
DEFAULT_FOLDER = "cardgrid-lessons"


def configure(parser: argparse.ArgumentParser) -> None:
    # FOLDER is not declared: argparse would take the 8890 of `--port 8890` for it.
    codes = "{" + ",".join(LANGUAGES) + "}"
    parser.usage = (
        f"%(prog)s [FOLDER] [--lessons LESSON ...] [--solutions] [--lang {codes}] [--copy-only] "
        "[OPTION ...]"
    )
    parser.epilog = say(
        "FOLDER comes first and defaults to {folder}. "
        "Other options, such as --no-browser or --port 8890, go to JupyterLab.",
        folder=DEFAULT_FOLDER,
    )
    parser.set_defaults(others=[])
    add_copy_options(parser)
    parser.add_argument("--copy-only", action="store_true", help=say("do not start JupyterLab"))


def run(args: argparse.Namespace) -> int:
    options = list(args.others)
    named = options and not options[0].startswith("-")
    folder = Path(options.pop(0) if named else DEFAULT_FOLDER).expanduser().absolute()
    _refuse_misspelt(options)
    _refuse_late_folder(options)
    files = chosen(args.lessons, args.lang, solutions=args.solutions)
    copied, kept = course.copy_to(folder, args.lang, solutions=args.solutions, files=files)
    print(
        say(
            "The lessons are in {folder} (new files: "
            "{copied}; already there and left as they are: {kept}).",
            folder=folder,
            copied=len(copied),
            kept=len(kept),
        ),
        flush=True,
    )
    if kept and (args.solutions or args.lang != "en"):
        print(
            say(
                "--solutions and --lang apply to new files only. "
                "For a whole new copy, name a new folder first: cardgrid lab FOLDER ..."
            ),
            flush=True,
        )
    if not args.copy_only:
        jupyterlab.launch(folder, args.lang, options, course.first_of(files))
    return 0


def _refuse_misspelt(options: list[str]) -> None:
    """JupyterLab would get `--lesson 08`, and the class would get the whole course."""
    ours = ["--lessons", "--solutions", "--lang", "--copy-only"]
    for word in (option.partition("=")[0] for option in options if option.startswith("-")):
        if meant := get_close_matches(word.lower(), ours, 1, 0.75):
            raise ValueError(
                say("There is no option {word}. Did you mean {meant}?", word=word, meant=meant[0])
            )


def _refuse_late_folder(options: list[str]) -> None:
    """JupyterLab would serve a folder named after an option, and the lessons would be elsewhere."""
    for before, word in pairwise(["", *options]):
        takes_value = (
            before.startswith("-") and "=" not in before and not jupyterlab.is_flag(before)
        )
        if not word.startswith("-") and not takes_value:
            raise ValueError(
                say(
                    "{word} is not an option. Give one folder, before the options: "
                    "cardgrid lab FOLDER --no-browser",
                    word=word,
                )
            )
