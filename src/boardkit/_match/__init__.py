"""What a match is: a game ready to play, its log, its views and its record."""
