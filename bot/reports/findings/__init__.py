"""What the findings on names and on reviews share. These modules load pandas."""
