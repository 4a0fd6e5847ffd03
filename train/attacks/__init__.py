"""Disguises for training and evaluation. Their tables are kept apart from the scanner's."""
