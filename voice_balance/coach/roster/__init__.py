"""Class lists: reading them as schools keep them, and keeping the class."""
