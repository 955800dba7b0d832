"""Layer 3: an assembled game, its matches, and what seats may know of them."""
