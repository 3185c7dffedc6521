"""What is drawn over the world."""
