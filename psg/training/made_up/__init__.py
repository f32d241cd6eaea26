"""Made-up pages, for layouts that a collection of papers lacks.

Their figures and some of their tables are cut from the dataset's own training pages.
"""

from collections.abc import Sequence
from random import Random

from PIL import Image

from psg.page import Region
from psg.training.dataset import Example
from psg.training.made_up.front import cover_page, front_page
from psg.training.made_up.inner import inner_page
from psg.training.made_up.sheet import HEIGHT, WIDTH
from psg.training.made_up.template import Template

SHARES = {front_page: 0.68, cover_page: 0.02, inner_page: 0.3}


def generated_page(seed: int, sources: Sequence[Example]) -> tuple[Image.Image, list[Region]]:
    """The same seed and sources give the same page. Its regions are in fractions of the page."""
    page = Template(Random(seed), sources)
    page.random.choices(list(SHARES), list(SHARES.values()))[0](page)
    return page.image, [Region(region.kind, region.box.scale(1 / WIDTH, 1 / HEIGHT)) for region in page.regions]
