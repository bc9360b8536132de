"""From corrections to training rows, a candidate, the gate and the active version."""
