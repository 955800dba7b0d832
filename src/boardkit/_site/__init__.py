"""A game as a static page. ``build`` writes it, and ``worker`` runs in it, under Pyodide."""
