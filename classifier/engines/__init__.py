"""The two engines behind `Model`."""
