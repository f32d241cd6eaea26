"""A whole conference: time, memory, the rerun, what failed or stayed empty, and the gallery in Chromium.

python benchmarks/conference.py PAPERS OUT
"""

import json
import shutil
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright
from timing import PSG, measure


def time_gallery(index: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        start = time.monotonic()
        page.goto(index.resolve().as_uri(), wait_until="commit")
        page.wait_for_selector(".card")
        print(f"first cards after {time.monotonic() - start:.2f} s")
        page.wait_for_timeout(1000)
        waits = []
        for key in ["j", "s", "j", "r", "/", *"neural net", "Enter", "Enter"]:
            start = time.monotonic()
            page.keyboard.press(key)
            page.evaluate("new Promise(requestAnimationFrame)")
            waits.append(1000 * (time.monotonic() - start))
        print(f"keystrokes: median {median(waits):.0f} ms, slowest {max(waits):.0f} ms")


def main() -> None:
    papers, output = map(Path, sys.argv[1:])
    first, again = (measure(*PSG, "batch", papers, "-o", output) for _ in range(2))
    files = json.loads((output / "report.json").read_bytes())["files"]
    print(f"first run {first}\nrerun     {again}, 1/{first.wall / again.wall:.0f} of the first")
    print(f"{len(files)} of {len(list(papers.glob('*.pdf')))} files reported, {first.cpu / len(files):.3f} s CPU each")
    print(Counter((file["status"], file["reason"] if file["status"] == "failed" else "") for file in files))
    records = [json.loads(path.read_bytes()) for path in output.rglob("*.summary.json")]
    print("empty:", Counter(field for record in records for field in record["missing"]))
    print(f"median page {median(path.stat().st_size for path in output.rglob('*.summary.pdf')) / 1000:.0f} kB")
    time_gallery(output / "index.html")


if __name__ == "__main__":
    main()
