from struct import pack

END, FREE = 0xFFFFFFFE, 0xFFFFFFFF
TITLE, BODY, OTHER = 0, 1, 4


def atom(kind, data, instance=0):
    return pack("<HHI", instance << 4, kind, len(data)) + data


def container(kind, *children):
    return pack("<HHI", 0xF, kind, len(b"".join(children))) + b"".join(children)


def box(text, top, kind=OTHER, runs=()):
    """A run is its length, and how far it is raised."""
    styles = pack("<IHI", len(text) + 1, 0, 0)
    styles += b"".join(pack("<IIh", length, 0x80000, rise) for length, rise in runs)
    texts = (
        atom(0xF9F, pack("<I", kind)),
        atom(0xFA0, text.encode("utf-16-le")),
        atom(0xFA1, styles),
    )
    anchor = atom(0xF010, pack("<4h", top, 100, 2000, top + 200))
    return container(0xF004, anchor, container(0xF00D, *texts))


def slide(*boxes, is_hidden=False):
    drawing = container(0x40C, container(0xF002, container(0xF003, *boxes)))
    return container(0x3EE, atom(0x3F9, pack("<10xH4x", 4 * is_hidden)), drawing)


def ppt(*saves, token=0xE391C05F):
    """Each save gives the slides that it changes, by their numbers from 1."""
    listed = (atom(0x3F3, pack("<I8xI4x", n + 1, n + 255)) for n in saves[0])
    stream = container(0x3E8, atom(0x3E9, pack("<ii", 5760, 4320)), container(0xFF0, *listed))
    edit = 0
    for slides in saves:
        directory = pack("<II", 1 << 20 | 1, 0)
        for number, record in slides.items():
            directory += pack("<II", 1 << 20 | number + 1, len(stream))
            stream += record
        places = pack("<8xIII8x", edit, len(stream), 1)
        stream += atom(0x1772, directory)
        edit, stream = len(stream), stream + atom(0xFF5, places)
    user = atom(0xFF6, pack("<III", 20, token, edit))
    return compound_file({"Current User": user, "PowerPoint Document": stream})


def compound_file(streams):
    """Sector 0 is the table of sectors and 1 is the directory. Each stream takes eight."""

    def entry(name, kind, sibling, child, start, size):
        encoded = f"{name}\0".encode("utf-16-le")
        return pack(
            "<64sHBBIII36xIQ", encoded, len(encoded), kind, 1, FREE, sibling, child, start, size
        )

    first, second = streams
    directory = entry("Root Entry", 5, FREE, 1, END, 0)
    directory += entry(first, 2, 2, FREE, 2, 4096) + entry(second, 2, FREE, FREE, 10, 4096)
    chains = [0xFFFFFFFD, END, *range(3, 10), END, *range(11, 18), END]
    header = bytes.fromhex("d0cf11e0a1b11ae1") + pack("<16x5H10x", 0x3E, 3, 0xFFFE, 9, 6)
    header += pack("<9I", 1, 1, 0, 4096, END, 0, END, 0, 0)
    sectors = [header.ljust(512, b"\xff"), pack("<18I", *chains).ljust(512, b"\xff")]
    sectors += [
        directory.ljust(512, b"\0"),
        *(each.ljust(4096, b"\0") for each in streams.values()),
    ]
    return b"".join(sectors)


def test_slides_are_marked_and_read_as_they_are_drawn(read):
    first = slide(
        box("106 litres", 2000, runs=[(2, 0), (1, 30), (8, 0)]),
        box("Fill\rSeal", 1000, BODY),
        box("Terms", 100, TITLE),
    )
    assert read("a.ppt", ppt({1: first, 2: slide(box("底价 15", 100), is_hidden=True)})) == (
        "[slide 1]\n## Terms\n- Fill\n- Seal\n10^6 litres\n[slide 2]\n[hidden slide]\n底价 15"
    )


def test_a_quick_save_replaces_the_slide_that_it_changed(read):
    content = ppt({1: slide(box("500", 100))}, {1: slide(box("750", 100))})
    assert read("a.ppt", content) == "[slide 1]\n750"


def test_an_encrypted_deck_is_refused(refusal):
    assert "encrypted" in refusal("a.ppt", ppt({1: slide()}, token=0xF3D1C4DF))
