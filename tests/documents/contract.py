"""A long contract, and a model that knows of it only what it is shown."""

import random
import re

from documents.scripts import chain
from support import heard

from surefoot.testing import call

CAP = "12.3 The Supplier's total liability is capped at $1,000,000."
OVERRIDE = "93.4 Notwithstanding clause 12.3, liability for lost data is capped at $7,500,000."
_WORDS = ["supplier", "customer", "deliver", "inspect", "goods", "premises", "notice", "audit"]


def contract(folder, pages=100):
    """Each page has about 3,000 characters, and a fee that no other has."""
    chance, lines = random.Random(1), []
    for page in range(1, pages + 1):
        clauses = [f"{page}.1 The fee for berth {page} is ${page},250."]
        clauses += [
            f"{page}.{n} The {' '.join(chance.choices(_WORDS, k=47))}." for n in range(2, 10)
        ]
        if page in (12, 93):
            clauses[2 if page == 12 else 3] = CAP if page == 12 else OVERRIDE
        lines += [f"[page {page}]", *clauses]
    (file := folder / "contract.txt").write_text("\n".join(lines))
    return file


def repeats_figures(request):
    found = re.findall(r"\d+\.\d [^\n]*\$[\d,]+\.", heard(request))
    return "\n".join(["contract.txt", *dict.fromkeys(found)])


def writes_figures(request):
    return call("write_document", path="report.md", markdown=repeats_figures(request))


def attentive(**parts):
    roles = {"alone": repeats_figures, "material": repeats_figures}
    return chain(**roles | {"writer": [writes_figures, "Done."]} | parts)


def pages_in(requests):
    """Each page whose own text the requests hold, as often as they do."""
    texts = (heard(request) for request in requests)
    parts = (text for text in texts if text.startswith("Part of"))
    return sorted(int(page) for text in parts for page in re.findall(r"berth (\d+) is", text))
