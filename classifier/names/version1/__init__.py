"""How version 1 of the gender features reads a name.

This is a stored format: a model file of that version gives its answers only if every name is cut
as it was in fitting. Change nothing here, nor in `names.lexicon`.
"""
