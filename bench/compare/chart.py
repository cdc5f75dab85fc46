"""The side-by-side figures, as bars."""

from collections.abc import Iterator

from rows import MB, Bench
from stage import BARE, SUREFOOT

NAMES_WIDTH, PANEL_WIDTH, LONGEST_BAR = 185, 215, 150
TOP, ROW_HEIGHT = 78, 30
INK, FAINT, OURS, THEIRS = "#1f2328", "#59636e", "#0f766e", "#aeb6bf"


def draw(bench: Bench) -> str:
    order = sorted(bench.short, key=lambda each: (each is BARE, bench.short[each].cpu_ms))
    runs = [bench.short[each] for each in order]
    effects = [bench.kills[each].interrupted_effects for each in order]
    panels = [
        ("CPU a turn", "{:.1f} ms", [run.cpu_ms for run in runs]),
        ("Database", "{:.2f} MB", [run.stored_bytes / MB for run in runs]),
        ("Runs of a tool cut by kill -9", "{}", effects),
    ]
    width, height = NAMES_WIDTH + PANEL_WIDTH * len(panels), TOP + ROW_HEIGHT * len(order) + 10
    title = f"One job of {bench.size(200)} turns, each one saved. Shorter is better."

    def shapes() -> Iterator[str]:
        yield f"<title>{title}</title>"
        yield f'<rect width="{width}" height="{height}" rx="6" fill="#fff"/>'  # For dark pages.
        yield _text(16, 28, title, size=15, bold=True)
        for column, (heading, _, _) in enumerate(panels):
            yield _text(NAMES_WIDTH + column * PANEL_WIDTH, TOP - 14, heading, colour=FAINT)
        for row, contestant in enumerate(order):
            y, ours = TOP + row * ROW_HEIGHT, contestant is SUREFOOT
            name = "bare httpx, saves nothing" if contestant is BARE else contestant.name
            yield _text(16, y + 14, name, bold=ours)
            for column, (_, form, values) in enumerate(panels):
                x = NAMES_WIDTH + column * PANEL_WIDTH
                length = round(LONGEST_BAR * values[row] / max(values))
                fill = OURS if ours else THEIRS
                yield f'<rect x="{x}" y="{y}" width="{length}" height="19" fill="{fill}"/>'
                label = form.format(values[row]) if values[row] else "none"
                yield _text(x + length + 6 * bool(length), y + 14, label, bold=ours)

    frame = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {frame} font-family="Helvetica, sans-serif">'
    return "\n".join([svg, *shapes(), "</svg>\n"])


def _text(x: int, y: int, words: str, size: int = 13, colour: str = INK, bold: bool = False) -> str:
    style = f'font-size="{size}" font-weight="{700 if bold else 400}" fill="{colour}"'
    return f'<text x="{x}" y="{y}" {style}>{words}</text>'
