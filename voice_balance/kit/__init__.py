"""The offline kit for a USB stick: making it, and its first start on the school's computer."""
