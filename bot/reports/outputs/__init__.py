"""A report as plain text, as a web page, and as sheets of a workbook."""
