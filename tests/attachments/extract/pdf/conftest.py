import re

import pytest

IMAGE = "/Subtype/Image/ColorSpace/DeviceGray/BitsPerComponent 8"
FONTS = {
    "F": "Helvetica",
    "B": "Helvetica-Bold",
    "C": "Courier",
    "S": "Symbol",
    "Z": "ZapfDingbats",
}


class Pdf:
    """Writes a file object by object. A page is 600 by 800, and is given as its content stream."""

    def __init__(self, read):
        self.read = read
        self.objects = ["", ""]
        self.resources = {"Font": {}, "XObject": {}, "Properties": {}}
        self.catalog = ""
        for key, name in FONTS.items():
            encoding = "" if key in "SZ" else "/Encoding/WinAnsiEncoding"
            self.resource("Font", key, f"/Subtype/Type1/BaseFont/{name}{encoding}")
        self.resource("XObject", "Grey", f"{IMAGE}/Width 1/Height 1", "\xc0")
        self.resource("XObject", "Print", f"{IMAGE}/Width 400/Height 1", "\xff\xff\0\0" * 100)

    def add(self, entries, stream=None):
        body = "" if stream is None else f"stream\n{stream}\nendstream"
        length = "" if stream is None else f"/Length {len(stream)}"
        self.objects.append(f"<<{entries}{length}>>{body}")
        return f"{len(self.objects)} 0 R"

    def reference(self, ahead):
        """To an object that is yet to be added."""
        return f"{len(self.objects) + ahead} 0 R"

    def resource(self, kind, key, entries, stream=None):
        self.resources[kind][key] = self.add(entries, stream)
        return self.resources[kind][key]

    def form(self, stream, entries=""):
        fonts = f"/Font<</F {self.resources['Font']['F']}>>"
        return self.add(f"/Subtype/Form/BBox[0 0 600 800]/Resources<<{fonts}>>{entries}", stream)

    def mapped_font(self, key, characters, name="Courier", widths=()):
        """The codes from "a" on stand for those characters."""
        pairs = "".join(
            f"<{code:02x}><{text.encode('utf-16-be').hex()}>"
            for code, text in enumerate(characters, ord("a"))
        )
        cmap = self.add("", f"begincmap {len(characters)} beginbfchar {pairs} endbfchar endcmap")
        own = " ".join(map(str, [300, *[600] * 64, *widths, *[600] * 30][:95]))
        widths = f"/FirstChar 32/LastChar 126/Widths[{own}]"
        self.resource("Font", key, f"/Subtype/Type1/BaseFont/{name}{widths}/ToUnicode {cmap}")

    def save(self, *pages, entries=""):
        kinds = (
            f"/{kind}<<{''.join(f'/{key} {value}' for key, value in named.items())}>>"
            for kind, named in self.resources.items()
        )
        shared = f"/Type/Page/Parent 2 0 R/Resources<<{''.join(kinds)}>>{entries}"
        kids = [self.add(f"{shared}/Contents {self.add('', page)}") for page in pages]
        self.objects[:2] = [
            f"<</Type/Catalog/Pages 2 0 R{self.catalog}>>",
            f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]/MediaBox[0 0 600 800]>>",
        ]
        file, index = "%PDF-1.7\n", f"xref\n0 {len(self.objects) + 1}\n0000000000 65535 f \n"
        for number, body in enumerate(self.objects, 1):
            index += f"{len(file):010} 00000 n \n"
            file += f"{number} 0 obj\n{body}\nendobj\n"
        trailer = f"trailer<</Size {len(self.objects) + 1}/Root 1 0 R>>\nstartxref\n{len(file)}"
        return f"{file}{index}{trailer}\n%%EOF\n".encode("latin-1")

    def text(self, page, *annotations, entries=""):
        """Of a file of that one page, without the page's mark."""
        added = (a if re.fullmatch(r"\d+ 0 R", a) else self.add(a) for a in annotations)
        saved = self.save(page, entries=f"/Annots[{' '.join(added)}]{entries}")
        return self.read("a.pdf", saved).removeprefix("[page 1]\n")


@pytest.fixture
def pdf(read):
    return Pdf(read)


@pytest.fixture
def at():
    """Draws text. In the font C, a letter is 0.6 of the size wide."""
    return lambda x, y, text, font="F", size=10: f"BT/{font} {size} Tf {x} {y} Td({text})Tj ET "
