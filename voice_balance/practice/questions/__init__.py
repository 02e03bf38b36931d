"""The questions of each drill, at each difficulty. The rules work out every answer."""
