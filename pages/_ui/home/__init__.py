"""Home's tiles. A tool's module is imported only once the visitor has work in that tool."""
