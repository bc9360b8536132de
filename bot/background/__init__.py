"""Work that runs off the event loop: in threads, or in worker processes."""
