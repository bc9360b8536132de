"""The sentence encoder that reads reviews: its input, its outputs, and how it is run."""
