"""What each agent says on the way from the `notes` to a document."""

import docx
from support import cast, heard, outcomes

from surefoot.testing import call

DIGEST = """## ferry.txt
- 4,200 passengers crossed the harbour.
## orchard.md
- 31 crates of apricots, despite frost.
## library.csv
- Riverside made 918 loans, Hilltop 407."""
REPORT = """# The quarter

The ferry took 4,200 passengers over the harbour. The orchard gave 31 crates of apricots in a frost.
Riverside made 918 loans and Hilltop 407.

| Branch | Loans |
|---|---|
| Riverside | 918 |"""
QUESTION = "What would you like me to do with these?"
OFFER = call("confirm_choice", question="Next?", options=["A short report", "Slides"])
WRITE = call("write_document", path="quarter.docx", markdown=REPORT)


def chain(**parts):
    return cast(**{"main": QUESTION, "material": DIGEST, "writer": [WRITE, "Done."]} | parts)


def offers_once(request):
    return OFFER if "has finished" in heard(request) and not outcomes(request) else DIGEST


def text_of(path):
    return "\n".join(paragraph.text for paragraph in docx.Document(path).paragraphs)
