"""Reading and writing the words of a move."""
