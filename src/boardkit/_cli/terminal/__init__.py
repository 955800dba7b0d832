"""Any game in a terminal, drawn from its scene."""
