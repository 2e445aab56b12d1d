"""Rounds of any size, solved to within a proved gap."""
