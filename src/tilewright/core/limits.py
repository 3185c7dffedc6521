"""Past one of these the engine refuses, naming it, before it allocates."""

FILE_BYTES = 64 * 2**20
DECOMPRESSED_BYTES = 256 * 2**20
NESTING = 64
MAP_SIDE = 4_096
IMAGE_SIDE = 16_384
ENTITIES = 1_000_000
MESSAGES_PER_TICK = 100_000
PLAYERS = 8
PLAYER_NAME = 20
SEED = 2**63 - 1
