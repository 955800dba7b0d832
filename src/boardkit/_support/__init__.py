"""What every layer needs: errors, limits, messages, catalogues and files. It knows no game."""
