"""Figures by overlap and sentences by Luhn, plus named evidence. Pure functions, no I/O."""
