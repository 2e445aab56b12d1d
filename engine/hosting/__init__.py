"""Who may reach the server, and whose work they see."""
