"""What one paper may cost. Each limit is well above what real papers and theses need."""

FILE_MEGABYTES = 500
PAGES = 2000
PAGE_INCHES = 100
IMAGE_MEGAPIXELS = 250
SECONDS = 120
WORKER_MEGABYTES = 2000
# OCR takes seconds a page, so a summary reads only the start of a long scan.
OCR_PAGES = 10
