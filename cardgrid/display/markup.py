"""Users' words in HTML."""


def as_text(html: str, style: str = "") -> str:
    """Escaped HTML in a box where a notebook will not read "$...$" in a name as mathematics."""
    plain, styled = html.replace("$", "<span>$</span>"), f' style="{style}"' if style else ""
    return f'<div class="tex2jax_ignore mathjax_ignore"{styled}>{plain}</div>'
