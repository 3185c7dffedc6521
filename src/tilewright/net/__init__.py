"""Playing together: a host orders everyone's commands, and each guest runs the same ticks from them."""
