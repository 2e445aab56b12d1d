"""The two homes of what users enter: the SQLite store, and the address of a page."""
