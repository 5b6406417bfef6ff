"""The `cardgrid` command.

Each module named in `COMMANDS` is one subcommand. Its `SUMMARY` is the help, `configure(parser)`
declares its arguments, and `run(args)` calls `cardgrid.teaching`, prints, and returns the exit
status.
"""

import argparse
import sys
from collections.abc import Sequence

from cardgrid.cli import lab, mark, pyodide, quiz, refresh, site, tournament, validate, worksheet
from cardgrid.cli.usage import in_language_of
from cardgrid.i18n import say, speaking

COMMANDS = {
    module.__name__.rpartition(".")[2]: module
    for module in (lab, site, pyodide, worksheet, quiz, mark, tournament, refresh, validate)
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line. Bad input gives a one-line error and the status 2."""
    with in_language_of(sys.argv[1:] if argv is None else argv):
        parser = _parser()
        args, others = parser.parse_known_args(argv)
        if others and "others" not in args:
            parser.error(say("unrecognized arguments: {words}", words=" ".join(others)))
    args.others = others
    try:
        with speaking(getattr(args, "lang", None) or "en"):
            return int(args.run(args) or 0)
    except (ValueError, OSError) as error:
        print(f"cardgrid {args.command}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    about = say("A probability course on the 12-card-grid game, in Jupyter.")
    parser = argparse.ArgumentParser(prog="cardgrid", description=about)
    commands = parser.add_subparsers(dest="command", required=True, title=say("commands"))
    for name, module in COMMANDS.items():
        summary = say(module.SUMMARY)
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.set_defaults(run=module.run)
        module.configure(command)
    return parser
