"""A running game: its commands, its history, and playtests."""
