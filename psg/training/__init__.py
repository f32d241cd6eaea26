"""Labelling, training and evaluating the detector, and fitting the rankers."""
