"""Counting, thresholds and frames: numbers only, no words and no pixels."""
