"""What lies behind a match: its log, events and record, and the scenes of its views."""
