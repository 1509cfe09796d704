"""Figures inside the documents that other tools build."""
