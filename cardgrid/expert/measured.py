"""The files in which `analysis.calibrate` keeps what it measured of the expert."""

import json
from functools import cache
from typing import Any

from cardgrid._files import shipped
from cardgrid.i18n import say


@cache
def measured(file: str, version: int) -> Any:
    try:
        content = json.loads((shipped("data") / file).read_text(encoding="utf-8"))
        if content["version"] == version:
            return content
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise damaged(file) from error
    raise damaged(file)


def damaged(file: str) -> ValueError:
    return ValueError(
        say(
            "data/{file} is missing or damaged. Install cardgrid again, or remake it with: "
            "python -m cardgrid.analysis.calibrate",
            file=file,
        )
    )
