"""Reads and writes tables. Whoever calls it supplies any judgement of a column's content."""
