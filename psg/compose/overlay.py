"""A page with its regions, and the text boxes matched to them, drawn on it."""

from collections.abc import Iterable

from PIL import Image, ImageDraw

from psg.geometry import Box

COLOURS = {"title": "#d62728", "author": "#2ca02c", "abstract": "#1f77b4", "figure": "#ff7f0e", "table": "#9467bd"}
TINT = "40"


def draw_overlay(image: Image.Image, scale: float, regions: Iterable[tuple[str, str, Box, list[Box]]]) -> Image.Image:
    """Each region is its kind, its label, its box and its text boxes."""
    draw = ImageDraw.Draw(image, "RGBA")
    for kind, label, box, lines in regions:
        for line in lines:
            draw.rectangle(line.scale(scale, scale), fill=COLOURS[kind] + TINT)
        outline = box.grow(1).scale(scale, scale)
        draw.rectangle(outline, outline=COLOURS[kind], width=2)
        draw.text((outline.x0, outline.y0 - 14), label, fill=COLOURS[kind], font_size=12)
    return image
