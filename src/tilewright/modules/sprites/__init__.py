"""What is seen: sprites, and the camera that looks at them."""
