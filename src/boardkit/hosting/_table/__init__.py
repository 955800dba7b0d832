"""What the element ``<boardkit-table>`` is told, and what it may ask. It is drawn in ``static``."""
