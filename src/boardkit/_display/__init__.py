"""Turns a view into what people see and point at. The browser and the terminal only paint it."""
