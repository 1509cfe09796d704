"""Boxes that measure and place themselves. They know nothing of thresholds.

Room goes down the tree, sizes come up, and a parent places its children. Placing gives parts: marks that never change,
and painters that give marks for a view.
"""
