"""Builds the models that ship in `classifier/data`. Not part of the installed package."""
