"""From text boxes and detected regions to header, captions, floats, sections and sentences."""
