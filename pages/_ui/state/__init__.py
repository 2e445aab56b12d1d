"""How every page holds what a user enters. docs/architecture.md has the design."""
