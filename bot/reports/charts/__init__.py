"""Charts, as PNG, sized for a phone."""
