"""Labels files, for the command line and for chat alike."""
