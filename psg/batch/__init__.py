"""A whole folder: workers, resume, report, gallery, digest and trends."""
