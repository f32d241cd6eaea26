"""An open PDF: its checks, its pages' text and its pictures."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pymupdf
from PIL import Image
from pymupdf import mupdf

from psg import limits
from psg.errors import InputError, LimitError
from psg.geometry import Box
from psg.page import Page
from psg.pdf import ocr, render
from psg.pdf.furniture import without_running_text
from psg.pdf.reading import read_page

pymupdf.TOOLS.mupdf_display_errors(False)
pymupdf.TOOLS.mupdf_display_warnings(False)

PRODUCER = "psg paper summaries"
HEADER_REACH = 1024
JUDGED_PAGES = 3
FAILURES = (mupdf.FzErrorBase, pymupdf.FileDataError, RuntimeError)


class OwnOutputError(InputError):
    """The PDF is a summary or digest, not a paper."""


class Pdf:
    def __init__(self, document: pymupdf.Document, name: str, sha256: str) -> None:
        self.document = document
        self.name = name
        self.sha256 = sha256
        self.page_count: int = document.page_count

    def source(self, number: int) -> pymupdf.Page:
        page = self.document[number - 1]
        if (inches := max(page.rect.width, page.rect.height) / 72) > limits.PAGE_INCHES:
            raise LimitError(f"page {number} is {inches:.0f} inches long; the limit is {limits.PAGE_INCHES} inches")
        return page

    def read(self, most_pages: int | None = None, ocr_pages: int | None = limits.OCR_PAGES) -> list[Page]:
        """The pages' text, through OCR where the PDF has none that can be read."""
        pages = [read_page(self.source(number + 1)) for number in range(self.page_count)[:most_pages]]
        unreadable = [ocr.is_unreadable(self.source(page.number), page) for page in pages[:JUDGED_PAGES]]
        if 2 * sum(unreadable) > len(unreadable) or (unreadable[0] and not pages[0].lines):
            # After a scanned first page the rest may be ordinary text, which OCR would only make worse.
            pages = [
                ocr.recognize(self._drawable(page.number), page.turn)
                if ocr.is_unreadable(self.source(page.number), page)
                else page
                for page in pages[: ocr_pages if unreadable[-1] else JUDGED_PAGES]
            ] + ([] if unreadable[-1] else pages[JUDGED_PAGES:])
        if not any(page.lines for page in pages):
            raise InputError("is damaged: no text could be recovered" if self.document.is_repaired else "has no text")
        return without_running_text(pages)

    def read_turned(self, number: int, turn: int) -> Page:
        return read_page(self.source(number), turn)

    def image_sizes(self, number: int) -> list[tuple[int, int]]:
        return [(image[2], image[3]) for image in self.document.get_page_images(number - 1)]

    def links(self, number: int) -> list[str]:
        return [link["uri"] for link in self.source(number).get_links() if link.get("uri")]

    def _drawable(self, number: int) -> pymupdf.Page:
        for width, height in self.image_sizes(number):
            if width * height > limits.IMAGE_MEGAPIXELS * 1e6:
                raise LimitError(
                    f"page {number} has an image of {width} by {height} pixels; "
                    f"the limit is {limits.IMAGE_MEGAPIXELS} megapixels"
                )
        return self.source(number)

    def picture(self, page: Page, size: tuple[int, int], box: Box | None = None) -> Image.Image:
        """The page, or a box of it, stretched to `size` pixels."""
        return render.picture(self._drawable(page.number), page.turn, box or page.box, size)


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
        raise InputError("is damaged or cut off: no page could be recovered" if document.is_repaired else "has no pages")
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
    except FAILURES as error:
        raise InputError(f"is damaged or cut off ({error})") from error
    finally:
        # MuPDF keeps decoded images and every warning for as long as the process lives.
        pymupdf.TOOLS.store_shrink(100)
        pymupdf.TOOLS.reset_mupdf_warnings()
