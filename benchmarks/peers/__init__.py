"""The same work done without Tilewright."""
