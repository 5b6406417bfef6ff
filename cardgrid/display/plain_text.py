"""Users' words in HTML."""

import re


def as_text(html: str, style: str = "") -> str:
    """Escaped HTML in a box where a notebook will not read "$...$" in a name as mathematics."""
    plain = re.sub(r"(<[^>]*>)|\$", lambda found: found[1] or "<span>$</span>", html)  # not in tags
    styled = f' style="{style}"' if style else ""
    return f'<div class="tex2jax_ignore mathjax_ignore"{styled}>{plain}</div>'
