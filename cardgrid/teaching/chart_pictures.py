"""Photographs of charts, taken in Chromium, for readers who get no JavaScript."""

import shutil
from base64 import b64encode
from importlib.resources import files
from io import BytesIO

from cardgrid.i18n import say

_PAGE = '<body style="margin:0;background:#fff;color:#222"><div id="chart"></div>'
_DRAW = """async ([figure, width]) => {
    const { data, layout } = JSON.parse(figure);
    const size = { width, height: layout.height ?? 400 };
    await Plotly.newPlot("chart", data, { ...layout, ...size }, { staticPlot: true });
}"""


def photograph(figures: list[str], width: int) -> list[str]:
    """A small PNG, in base 64, of each plotly figure given as JSON."""
    if not figures:
        return []
    try:
        from playwright.sync_api import Error

        try:
            return [_shrunk(shot) for shot in _screenshots(figures, width)]
        except Error as error:
            raise _no_pictures(error.message.split("\n")[0]) from error
    except ImportError as error:
        raise _no_pictures(error) from error


def _no_pictures(why: object) -> ValueError:
    return ValueError(
        say(
            "The charts have no pictures, so GitHub will not show them ({why}). "
            "For those, run: pip install playwright pillow && playwright install chromium",
            why=why,
        )
    )


def _screenshots(figures: list[str], width: int) -> list[bytes]:
    from playwright.sync_api import sync_playwright

    shots = []
    installed = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed)
        page = browser.new_page(viewport={"width": width, "height": 900}, device_scale_factor=1.5)
        page.set_default_timeout(180_000)
        page.set_content(_PAGE)
        page.add_script_tag(path=str(files("plotly") / "package_data/plotly.min.js"))
        for figure in figures:
            page.evaluate(_DRAW, [figure, width])
            shots.append(page.locator("#chart .main-svg").first.screenshot())
        browser.close()
    return shots


def _shrunk(png: bytes) -> str:
    from PIL import Image

    small = BytesIO()
    image = Image.open(BytesIO(png)).convert("RGB").quantize(64, Image.Quantize.MAXCOVERAGE)
    image.save(small, "PNG", optimize=True)
    return b64encode(small.getvalue()).decode()
