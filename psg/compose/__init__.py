"""Summaries as PDF, PNG, JSON and Markdown. The only importer of reportlab."""
