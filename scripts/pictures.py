"""Make the READMEs' picture of the report, and their terminal output, from `fourfold demo`.

Run `python scripts/pictures.py`. It needs chromium on the PATH, and a font with Hangul.
"""

import io
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
LANGUAGES = {"en": "", "ko": ".ko"}
WIDTH = 1120
MARKED = re.compile(r"(?<=<!-- demo -->).*?(?=<!-- /demo -->)", re.DOTALL)


def demo(lang, page):
    """Write the demo's report to `page`, and return what the command printed."""
    command = [sys.executable, "-m", "fourfold", "demo", "--lang", lang, "-o", page]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def photograph(browser, page, picture):
    """The top of the report, down to the curves."""
    tab = browser.new_page(viewport={"width": WIDTH, "height": 800}, device_scale_factor=1.5, color_scheme="light")
    tab.goto(page.as_uri())
    last = tab.locator("#live > .panels").bounding_box()
    shot = tab.screenshot(
        full_page=True, clip={"x": 0, "y": 0, "width": WIDTH, "height": last["y"] + last["height"] + 24}
    )
    # A palette makes the file several times smaller. Taking the commonest colours keeps the pale tints apart.
    image, palette = Image.open(io.BytesIO(shot)).convert("RGB"), Image.new("P", (1, 1))
    commonest = sorted(image.getcolors(image.width * image.height), reverse=True)[:256]
    palette.putpalette([channel for _, colour in commonest for channel in colour])
    image.quantize(palette=palette, dither=Image.Dither.NONE).save(picture, optimize=True)


def with_output(readme, printed):
    return MARKED.sub(lambda _: f"\n```text\n{printed.rstrip()}\n```\n", readme)


def main(root=ROOT):
    chromium = shutil.which("chromium") or sys.exit("Install chromium, and put it on the PATH.")
    images = root / "docs" / "images"
    images.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for lang, suffix in LANGUAGES.items():
            page, readme = Path(folder) / f"{lang}.html", root / f"README{suffix}.md"
            printed = demo(lang, page)
            photograph(browser, page, images / f"report{suffix}.png")
            if readme.exists() and MARKED.search(text := readme.read_text(encoding="utf-8")):
                readme.write_text(with_output(text, printed), encoding="utf-8", newline="\n")
            else:
                print(f"{readme.name} has no demo markers, so it is unchanged.")


if __name__ == "__main__":
    main()
