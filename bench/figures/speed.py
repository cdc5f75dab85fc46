"""How long `surefoot verify` takes for a 50-page draft against a ledger of 100,000 rows."""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import product
from pathlib import Path

ROWS = 100_000
REGIONS = ["North", "South", "East", "West", "Coast"]
PRODUCTS = ["Widgets", "Gadgets", "Sprockets", "Brackets", "Valves", "Pumps"]
MONTHS = "January February March April May June July August September October November December"
FILLER = """The team reviewed these results with the branch, and agreed that the pattern is broadly
as expected for the season, although it will keep an eye on deliveries and on returns."""


def write(folder: Path) -> None:
    """One figure in ten is wrong."""
    draw, totals = random.Random(1), Counter[tuple[str, str, int]]()
    with (folder / "orders.csv").open("w") as file:
        print("order,date,region,product,customer,quantity,amount (USD),status", file=file)
        for n in range(ROWS):
            region, item, month = draw.choice(REGIONS), draw.choice(PRODUCTS), draw.randint(1, 12)
            totals[region, item, month] += (amount := draw.randint(100, 9000))
            date, customer = f"2025-{month:02}-{draw.randint(1, 28):02}", draw.randint(1, 5000)
            row = [
                f"SO-{n}",
                date,
                region,
                item,
                f"C{customer}",
                draw.randint(1, 9),
                amount,
                "Paid",
            ]
            print(*row, sep=",", file=file)
    paragraphs: list[str] = []
    for region, item, month in product(REGIONS, PRODUCTS, range(2, 13)):
        now, before = totals[region, item, month], totals[region, item, month - 1]
        shown = round(now * (1.13 if len(paragraphs) % 5 == 0 else 1))
        change = f"{'up' if now > before else 'down'} {abs(now / before - 1):.1%}"
        paragraphs.append(
            f"In {MONTHS.split()[month - 1]}, {item} in the {region} brought in ${shown:,}, "
            f"{change} on the month before. {FILLER} {FILLER}"
        )
    (folder / "draft.md").write_text("\n\n".join(paragraphs))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder))
        words = len(Path(folder, "draft.md").read_text().split())
        command = [sys.executable, "-m", "surefoot", "verify", "draft.md", "-aorders.csv", "-ojson"]
        began = time.monotonic()
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        seconds = time.monotonic() - began
    statuses = Counter(figure["status"] for figure in json.loads(done.stdout)["figures"])
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
    print(f"{words:,} words, {ROWS:,} rows: {seconds:.1f} s, {peak} MB, {dict(statuses)}")


if __name__ == "__main__":
    main()
