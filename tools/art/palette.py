"""The 32 colours of all the art, each named by the character that stands for it in a grid."""

CLEAR = "."
INK = "k"

# Each ramp runs from dark to light, and turns from violet towards yellow on the way, as things do by firelight.
RAMPS = (
    {INK: "#120e1c"},
    # Slate. The dark steps are close together so that a floor can have texture and still stay behind the sprites.
    {"1": "#1d1b2f", "2": "#282940", "3": "#33374f", "4": "#40475f", "5": "#64708b", "6": "#a0aec0", "w": "#f7f4ea"},
    # Warm stone and bone
    {"a": "#2e2034", "b": "#473245", "c": "#634955", "d": "#826667", "e": "#a98b7c", "f": "#d6bf9f"},
    # Leather and skin
    {"m": "#66352f", "n": "#a35d3b", "s": "#e39a6d", "t": "#fcd3a5"},
    # Red
    {"q": "#731e3f", "r": "#bb3145", "p": "#f0614f"},
    # Gold
    {"o": "#d17b2a", "y": "#f7b83e", "l": "#ffec92"},
    # Moss
    {"g": "#2b4a48", "h": "#41704f", "i": "#78a35a"},
    # Blue
    {"u": "#235488", "v": "#2f98b8", "x": "#74e6dc"},
    # Violet
    {"z": "#5c3789", "j": "#9763c4"},
)
PALETTE = {name: colour for ramp in RAMPS for name, colour in ramp.items()}

DARKER = {name: below for ramp in RAMPS for name, below in zip(ramp, [INK, *ramp], strict=False)}
LIGHTER = {name: above for ramp in RAMPS for name, above in zip(ramp, [*ramp][1:], strict=False)}

# Pure white is kept for the font alone: text is tinted by multiplying, and only white then gives the colour asked for.
TEXT = "#"
COLOURS = PALETTE | {TEXT: "#ffffff"}
