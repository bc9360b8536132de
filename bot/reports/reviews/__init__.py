"""The findings about reviews: what goes wrong, where, since when, and who needs a reply."""
