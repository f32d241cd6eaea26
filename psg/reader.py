"""One open paper with its text laid out. Pages are drawn and searched by the detector only when asked for."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from PIL import Image, ImageDraw

from psg import limits
from psg.detect import load_detector
from psg.geometry import Box
from psg.page import Page, Region
from psg.pdf.document import Pdf
from psg.structure.captions import Caption, sideways_caption_turns
from psg.structure.floats import Float, find_floats
from psg.structure.header import Header, find_header, header_regions
from psg.structure.joining import Joiner
from psg.structure.layout import Layout, lay_out
from psg.structure.paper import Paper, build_paper
from psg.structure.plates import pair_plates, plate
from psg.structure.sections import BodyOrCaptions
from psg.structure.sentences import BodySentence
from psg.words import language_of, words_of

CROP_MARGIN = 0.5
LANGUAGE_SAMPLE = 40  # lines of each page
VOCABULARY_PAGES = 30


class Reader:
    def __init__(
        self,
        pdf: Pdf,
        weights: Path | None = None,
        most_pages: int | None = None,
        ocr_pages: int | None = limits.OCR_PAGES,
        for_summary: bool = False,
    ) -> None:
        """For a summary, pages after the references are laid out only if they may hold a float."""
        self.pdf, self.weights = pdf, weights
        self.pages = pdf.read(most_pages, ocr_pages, BodyOrCaptions() if for_summary else None)
        turned = [pdf.read_turned(page.number, turn) for page in self.pages for turn in sideways_caption_turns(page)]
        self.layouts = lay_out(self.pages, turned)
        self.joiner = Joiner(self.pages[:VOCABULARY_PAGES])
        sample = " ".join(line.text for page in self.pages[:4] for line in page.lines[-LANGUAGE_SAMPLE:])
        self.language = language_of(words_of(sample))
        self._regions: dict[tuple[int, int], list[Region]] = {}

    def regions(self, page: Page) -> list[Region]:
        key = page.number, page.turn
        if key not in self._regions:
            image = self.pdf.glance(page).reduce(2).resize(load_detector(self.weights).size)
            draw = ImageDraw.Draw(image)
            for box in page.line_numbers:  # a review copy must look like the paper itself
                draw.rectangle(box.scale(image.width / page.width, image.height / page.height), fill="white")
            self._regions[key] = load_detector(self.weights).detect(image, page.width, page.height)
        return self._regions[key]

    @cached_property
    def header(self) -> Header:
        upright = [layout for layout in self.layouts if not layout.is_second_view]
        return find_header(upright, self.regions, self.joiner, self.language)

    def header_regions(self, page: Page) -> list[Region]:
        return header_regions(self.header.fields, page, self.pdf.glance(page))

    @property
    def front(self) -> Layout:
        return next(layout for layout in self.layouts if layout.page.number == self.header.page)

    @cached_property
    def paper(self) -> Paper:
        images = {x.page.number: self.pdf.image_count(x.page.number) for x in self.layouts if x.captions}
        return build_paper(self.layouts, self.header, self.joiner, self.language, images)

    def shows(self, sentence: BodySentence) -> bool:
        """Whether a reader can see all of it."""
        numbers = {paragraph.page for paragraph in sentence.paragraphs}
        return all(self.pdf.shows(self.pages[number - 1], sentence.lines_on(number)) for number in numbers)

    def barred_pages(self, exhibits: Iterable[tuple[str, str | None]]) -> set[int]:
        """Later pages on which a shape hides words of the abstract, or of these kinds' and numbers' captions."""
        shown, abstract = set(exhibits), self.header.found_abstract
        captions = [c for x in self.layouts if not x.is_second_view for c in x.captions if (c.kind, c.number) in shown]
        return {
            paragraph.page
            for paragraph in (*(abstract.paragraphs if abstract else ()), *(caption.paragraph for caption in captions))
            if paragraph.page > 1 and not self.pdf.shows(self.pages[paragraph.page - 1], paragraph.lines)
        }

    def floats(self, layout: Layout) -> list[Float]:
        is_front = layout.page.number == self.header.page
        taken = [line.box for line in self.header.lines if is_front and line in layout.page.lines]
        return find_floats(layout, self.regions(layout.page), self.pdf.glance(layout.page), taken)

    def _beside(self, caption: Caption) -> Float | None:
        layout = next(layout for layout in self.layouts if layout.page is caption.page)
        return next((found for found in self.floats(layout) if found.caption is caption), None)

    def locate(self, caption: Caption) -> Float | None:
        """A caption's float: on its page, or, for a legend that stands apart, on a page that has no caption."""
        beside = self._beside(caption)
        return beside if beside and beside.is_sure else self.plates.get(caption, beside)

    @cached_property
    def plates(self) -> dict[Caption, Float]:
        plates = {}
        for caption, layout in pair_plates(self.layouts):
            beside = self._beside(caption)
            if not (beside and beside.is_sure) and (found := plate(layout, caption, self.pdf.glance(layout.page))):
                plates[caption] = found
        return plates

    def crop(self, found: Float, pixels_per_point: float) -> tuple[Box, Image.Image]:
        """The float with a hair of white around it."""
        box = found.box.grow(CROP_MARGIN).clip(found.page.box)
        return box, self.pdf.picture(found.page, pixels_per_point, box)
