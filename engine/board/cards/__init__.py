"""Cards as data: the language that they are written in, and the catalogue of them."""
