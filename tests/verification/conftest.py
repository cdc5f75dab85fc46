import re
from pathlib import PurePath

import pytest

from surefoot.attachments.extract import formats
from surefoot.attachments.layout import Layout
from surefoot.attachments.source import Source
from surefoot.verification.evidence import Evidence
from surefoot.verification.verify import verified

LABEL = re.compile(r"([qcu])«(.+?)»")


@pytest.fixture
def evidence():
    """Reads as `verify` does, without the process for each file that would take the time."""

    def evidence(files):
        layouts = {name: Layout() for name in files}
        texts = {
            n: formats.read(PurePath(n).suffix, t.encode(), layouts[n]) for n, t in files.items()
        }
        return Evidence([Source(name, texts[name], layouts[name]) for name in files])

    return evidence


@pytest.fixture
def check(evidence):
    """q«…», c«…» and u«…» are all that must be found: quoted, computed and unsupported."""

    def check(files, labelled):
        result = verified(Source("draft.md", LABEL.sub(r"\2", labelled)), evidence(files))
        claims = sorted([*result.figures, *result.quotations], key=lambda claim: claim.start)
        found = [(claim.status[0], claim.text) for claim in claims]
        assert found == LABEL.findall(labelled), [claim.source or claim.reason for claim in claims]
        return claims

    return check
