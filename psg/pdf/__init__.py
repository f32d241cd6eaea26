"""Opening, reading and rendering PDFs. The only importer of pymupdf."""
