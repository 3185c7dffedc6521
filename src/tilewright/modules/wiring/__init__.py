"""References, expressions and actions as they run, and the components made of them."""
