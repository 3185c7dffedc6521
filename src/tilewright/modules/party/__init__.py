"""What each player of a party has: a hero, a cursor and a name."""
