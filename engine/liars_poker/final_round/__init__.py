"""The final round, with one card each: solved and proved in fractions."""
