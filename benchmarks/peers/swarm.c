/* The swarm's walkers in bare C. Arguments: the map, ticks to warm up, ticks to time. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 256, ONE = 65536 };
static char map[SIDE][SIDE + 2];
static int x[SIDE * SIDE], y[SIDE * SIDE], dx[SIDE * SIDE], dy[SIDE * SIDE], count;

static void tick(void) {
    for (int i = 0; i < count; i++) {
        int next_x = x[i] + dx[i], next_y = y[i] + dy[i];
        if (map[next_y >> 16][next_x >> 16] == '#') {
            dx[i] = -dx[i];
            dy[i] = -dy[i];
        } else {
            x[i] = next_x;
            y[i] = next_y;
        }
    }
}

int main(int argc, char **argv) {
    FILE *file = argc == 4 ? fopen(argv[1], "r") : NULL;
    if (!file) return 2;
    for (int row = 0; row < SIDE && fgets(map[row], sizeof map[row], file); row++) {
        for (int column = 0; column < SIDE; column++) {
            if (map[row][column] != 'w') continue;
            double angle = rand() * 6.283185307 / RAND_MAX;
            x[count] = column * ONE + ONE / 2;
            y[count] = row * ONE + ONE / 2;
            dx[count] = (int)(cos(angle) * ONE / 30);
            dy[count++] = (int)(sin(angle) * ONE / 30);
        }
    }
    for (int left = atoi(argv[2]); left; left--) tick();
    clock_t start = clock();
    for (int left = atoi(argv[3]); left; left--) tick();
    /* Printing a place keeps the compiler from dropping the work. */
    printf("%d %f\n", x[count / 2], (clock() - start) * 1000.0 / CLOCKS_PER_SEC / atoi(argv[3]));
    return 0;
}
