"""Labels a file and sums it up, for the command line and for chat alike."""
