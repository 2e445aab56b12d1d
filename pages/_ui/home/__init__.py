"""Home's tiles. Each tool's module has `tiles`, which yields those of the visitor's work in it."""
