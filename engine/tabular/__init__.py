"""A file as rows of cells, what those cells mean, and tables as downloads."""
