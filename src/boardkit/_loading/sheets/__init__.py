"""Components in spreadsheets: reading them as a variant, and writing them out."""
