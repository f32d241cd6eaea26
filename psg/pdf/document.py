"""An open PDF: its checks, its pages' text and its pictures."""

import hashlib
import os
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pymupdf
from PIL import Image

from psg import limits
from psg.errors import InputError, LimitError, OwnOutputError
from psg.geometry import Box
from psg.page import COVER_LINES, Line, Page
from psg.pdf import ocr
from psg.pdf.furniture import without_running_text
from psg.pdf.reading import assemble, main_turn
from psg.pdf.render import View, blocks_of, pixels_for
from psg.pdf.visibility import are_uncovered

pymupdf.TOOLS.mupdf_display_errors(False)
pymupdf.TOOLS.mupdf_display_warnings(False)
pymupdf.TOOLS.set_icc(False)  # colour management would double the cost of drawing a page

PRODUCER = "psg paper summaries"
HEADER_REACH = 1024
JUDGED_PAGES = 3
KEPT_VIEWS = 6
PageFilter = Callable[[Page, Callable[[], str]], bool]  # given the page before, and a way to the plain text


class Pdf:
    def __init__(self, document: pymupdf.Document, name: str, sha256: str) -> None:
        self.document = document
        self.name = name
        self.sha256 = sha256
        self.page_count: int = document.page_count
        self.barred: set[int] = set()  # pages on which a shape is known to hide text
        self._views: dict[tuple[int, int], View] = {}

    def view(self, number: int, turn: int = 0) -> View:
        """The few views that have been drawn last are kept, so that no page is drawn twice."""
        return self._views.get((number, turn)) or View(self.document[number - 1], turn)

    def _kept(self, number: int, turn: int) -> View:
        view = self.view(number, turn)
        self._views = dict(list(self._views.items())[-KEPT_VIEWS:]) | {(number, turn): view}
        return view

    def _read_page(self, number: int, is_drawn: bool, is_wanted: Callable[[Callable[[], str]], bool] | None) -> Page:
        open_view = self._kept if number <= JUDGED_PAGES else self.view
        view = open_view(number, 0)
        text = view.text()
        if is_wanted and not is_wanted(text.extractText):
            return Page(number, view.box.width, view.box.height, 0, (), skipped=True)
        blocks = blocks_of(text, is_drawn)
        if turn := main_turn(blocks):
            view = open_view(number, turn)
            blocks = blocks_of(view.text(), is_drawn)
        return assemble(view, blocks, is_drawn)

    def _is_lost(self, page: Page) -> bool:
        return not (page.lines or page.skipped or self.view(page.number).page.read_contents().strip())

    def _recognized(self, pages: list[Page], ocr_pages: int | None) -> list[Page]:
        """The pages again, through OCR if the paper is a scan or its fonts give gibberish."""

        def is_unreadable(page: Page) -> bool:
            return ocr.is_unreadable(self.view(page.number, page.turn), page)

        verdicts = [is_unreadable(page) for page in pages[:JUDGED_PAGES]]
        if 2 * sum(verdicts) <= len(verdicts) and (pages[0].lines or not verdicts[0]):
            return pages
        # After a scanned first page, the rest may be ordinary text.
        scanned, rest = (pages[:ocr_pages], []) if verdicts[-1] else (pages[:JUDGED_PAGES], pages[JUDGED_PAGES:])
        return [ocr.recognize(self.view(p.number, p.turn)) if is_unreadable(p) else p for p in scanned] + rest

    def read(self, most_pages: int | None, ocr_pages: int | None, is_wanted: PageFilter | None = None) -> list[Page]:
        """Each page's text, turned so that most of it is upright. `is_wanted` can skip later pages."""
        pages: list[Page] = []
        for index in range(self.page_count)[:most_pages]:
            is_front = index < JUDGED_PAGES and all(len(page.lines) < COVER_LINES for page in pages)
            wanted = partial(is_wanted, pages[-1]) if is_wanted and index > JUDGED_PAGES else None
            pages.append(self._read_page(index + 1, is_front or index + 1 in self.barred, wanted))
        if self.document.is_repaired and (lost := [p for p in pages if self._is_lost(p)]):
            raise InputError(f"is damaged or cut off: {len(lost)} of its {self.page_count} pages cannot be read")
        pages = self._recognized(pages, ocr_pages)
        if not any(page.lines for page in pages):
            raise InputError("is damaged: no text could be recovered" if self.document.is_repaired else "has no text")
        return without_running_text(pages)

    def read_turned(self, number: int, turn: int) -> Page:
        view = self.view(number, turn)
        return assemble(view, blocks_of(view.text()))

    def shows(self, page: Page, lines: Sequence[Line]) -> bool:
        """Whether no shape hides any word of these lines."""
        return page.ocr or are_uncovered(lines, self._kept(page.number, page.turn))

    def image_count(self, number: int) -> int:
        return len(self.document.get_page_images(number - 1))

    def glance(self, page: Page) -> Image.Image:
        """The whole page, stretched to a fixed size."""
        return self._kept(page.number, page.turn).glance

    def picture(self, page: Page, pixels_per_point: float, box: Box | None = None) -> Image.Image:
        box = box or page.box
        return self._kept(page.number, page.turn).picture(box, pixels_for(box, pixels_per_point))


def _content(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise InputError("is a folder, not a PDF" if path.is_dir() else "no such file")
        if (megabytes := path.stat().st_size / 1e6) > limits.FILE_MEGABYTES:
            raise LimitError(f"is {megabytes:.0f} MB; the limit is {limits.FILE_MEGABYTES} MB")
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from error
    if not content:
        raise InputError("is empty")
    if b"%PDF-" not in (start := content[:HEADER_REACH]):
        is_web_page = b"<html" in start.lower() or b"<!doctype" in start.lower()
        raise InputError("is a web page saved as .pdf, not a PDF" if is_web_page else "is not a PDF")
    return content


def _check(document: pymupdf.Document, password: str | None) -> None:
    if document.needs_pass and not document.authenticate(password or ""):
        raise InputError("the password is wrong" if password else "needs a password; give it with --password")
    if not document.page_count:
        raise InputError(
            "is damaged or cut off: no page could be recovered" if document.is_repaired else "has no pages"
        )
    if document.page_count > limits.PAGES:
        raise LimitError(f"has {document.page_count} pages; the limit is {limits.PAGES} pages")
    if PRODUCER in (document.metadata.get("producer"), document.metadata.get("creator")):
        raise OwnOutputError("is psg's own output, not a paper")


@contextmanager
def open_pdf(path: str | os.PathLike[str], password: str | None = None) -> Iterator[Pdf]:
    """Raises InputError for any file that is not a readable PDF, also when that shows only inside the block."""
    content = _content(Path(path))
    try:
        with pymupdf.open(stream=content, filetype="pdf") as document:
            _check(document, password)
            yield Pdf(document, Path(path).name, hashlib.sha256(content).hexdigest())
    except Exception as error:
        # On a damaged file PyMuPDF raises errors of every type, so they are told by where they come from.
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        if not frame.f_globals["__name__"].startswith("pymupdf"):
            raise
        raise InputError(f"is damaged or cut off ({error})") from error
    finally:
        # MuPDF keeps decoded images and every warning for as long as the process lives.
        pymupdf.TOOLS.store_shrink(100)
        pymupdf.TOOLS.reset_mupdf_warnings()
