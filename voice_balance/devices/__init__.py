"""Sound devices: finding them by name and keeping their streams open."""
