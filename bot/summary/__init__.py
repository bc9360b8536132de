"""What a labelled file adds up to."""
