"""Figures on pages of their own, apart from their legends, as manuscripts and some journals print them."""

from PIL import Image

from psg.structure.captions import Caption
from psg.structure.floats import SMALLEST_SIDE, Float
from psg.structure.layout import Layout
from psg.structure.snapping import bare_ink

LEAST_GAP = 30  # points above a caption for a figure to fit there
MOST_TEXT = 0.06  # share of a plate that running text may cover


def _is_plate(layout: Layout) -> bool:
    """No caption beyond a bare "Figure 2", and next to no prose."""
    prose = sum(paragraph.box.area for paragraph in layout.running_text)
    return (
        not layout.page.skipped
        and all(len(c.paragraph.text) < 12 for c in layout.captions)
        and prose < MOST_TEXT * layout.page.box.area
    )


def _lacks_room(caption: Caption, layout: Layout) -> bool:
    above, below = layout.gaps(caption)
    is_listed = len(layout.captions) > 1 or bool(layout.running_text)
    return above.height < 3 * LEAST_GAP and (below.height < LEAST_GAP or is_listed or not layout.paragraphs)


def pair_plates(layouts: list[Layout]) -> list[tuple[Caption, Layout]]:
    """A lone legend takes the plate next to its page; a list of legends takes the plates after it, in order."""
    layouts = [layout for layout in layouts if not layout.is_second_view]
    legends = [(c, at) for at, x in enumerate(layouts) for c in x.captions if c.kind == "figure" and _lacks_room(c, x)]
    legends = [(caption, at) for caption, at in legends if not _is_plate(layouts[at])]
    free = [at for at, layout in enumerate(layouts) if at and _is_plate(layout)]
    pairs = []
    for caption, at in legends:
        named = [p for p in free if any(c.number == caption.number for c in layouts[p].captions)]
        is_alone = len(layouts[at].captions) == 1
        places = named or [p for p in free if (p == at - 1 and is_alone) or p > at]
        if places and (named or places[0] <= at + 1 or len(legends) > 1):
            free.remove(places[0])
            pairs.append((caption, layouts[places[0]]))
    return pairs


def plate(layout: Layout, caption: Caption, image: Image.Image) -> Float | None:
    box = bare_ink(layout, image, [label.box for label in layout.captions], []).tight(layout.page.box)
    return (
        Float("figure", layout.page, box, caption, 0.0)
        if box and min(box.width, box.height) > 3 * SMALLEST_SIDE
        else None
    )
