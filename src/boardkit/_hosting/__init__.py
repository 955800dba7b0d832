"""What every host must decide: races, pacing and undo. No I/O, and the caller supplies the time."""
