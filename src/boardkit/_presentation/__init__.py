"""Turns a view into what people see and point at. SVG, the terminal and the browser only paint."""
