# The swarm's walkers as Godot 3 nodes. The last arguments: the map, ticks to warm up, ticks to time.
extends SceneTree

class Walker extends Node2D:
	var step: Vector2

var walls := PoolByteArray()
var walkers := []
var width := 0

func _init():
	var arguments := Array(OS.get_cmdline_args())
	var ticks := int(arguments.pop_back())
	var warm_up := int(arguments.pop_back())
	var file := File.new()
	file.open(arguments.pop_back(), File.READ)
	var rows := file.get_as_text().split("\n", false)
	width = rows[0].length()
	for y in rows.size():
		for x in width:
			walls.append(int(rows[y][x] == "#"))
			if rows[y][x] == "w":
				var walker := Walker.new()
				walker.position = Vector2(x + 0.5, y + 0.5)
				walker.step = Vector2.RIGHT.rotated(randf() * TAU) / 30
				root.add_child(walker)
				walkers.append(walker)
	for _tick in warm_up:
		tick()
	var start := OS.get_ticks_usec()
	for _tick in ticks:
		tick()
	print((OS.get_ticks_usec() - start) / 1000.0 / ticks)
	quit()

func tick():
	for walker in walkers:
		var next: Vector2 = walker.position + walker.step
		if walls[int(next.y) * width + int(next.x)]:
			walker.step = -walker.step
		else:
			walker.position = next
