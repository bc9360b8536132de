"""The findings about a list of names: the share of women, overall and in its parts."""
