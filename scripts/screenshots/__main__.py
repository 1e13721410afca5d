"""usage: python -m scripts.screenshots URL [SCENE...]"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from .browser import Browser
from .scenes import SCENES

IMAGES = Path(__file__).parents[2] / "docs/images"
APPS_PICTURE = Path(__file__).parents[2] / "static/description/review.png"


def main(url: str, *names: str) -> None:
    if unknown := set(names) - SCENES.keys():
        raise SystemExit(f"dev: there is no scene {', '.join(unknown)}. Choose from: {', '.join(SCENES)}")
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])))
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program)
        for name in names or SCENES:
            with chromium.new_context(base_url=url, viewport={"width": 1280, "height": 800}) as context:
                browser = Browser(context.new_page())
                (SCENES[name](browser) or browser.page).screenshot(path=IMAGES / f"{name}.png", animations="disabled")
            print(f"docs/images/{name}.png")
    shutil.copy(IMAGES / "review-screen.png", APPS_PICTURE)


if __name__ == "__main__":
    main(*sys.argv[1:])
