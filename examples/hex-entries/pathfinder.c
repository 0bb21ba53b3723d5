/* An entry that seeks a shortest path. It takes a cell on one of its own cheapest ways across, and
 * of those the one that lies on the opponent's cheapest way too. */

#include <stdlib.h>

#define SIZE 14
#define FAR 1000

static const int pathfinder_steps[6][2] = {{-1, 0}, {-1, 1}, {0, 1}, {1, 0}, {1, -1}, {0, -1}};

/* The least of the costs around a cell. */
static int pathfinder_nearest(int cost[][SIZE], int row, int column)
{
    int step, least = FAR;
    for (step = 0; step < 6; step++) {
        int r = row + pathfinder_steps[step][0], c = column + pathfinder_steps[step][1];
        if (r >= 0 && r < SIZE && c >= 0 && c < SIZE && cost[r][c] < least)
            least = cost[r][c];
    }
    return least;
}

/* For each cell, the stones that `color` needs to join it to its edge at 0 or at SIZE - 1. */
static void pathfinder_costs(int pass[][SIZE], int color, int edge, int cost[][SIZE])
{
    int cell, changed = 1;
    for (cell = 0; cell < SIZE * SIZE; cell++)
        cost[cell / SIZE][cell % SIZE] = FAR;
    while (changed) {
        changed = 0;
        for (cell = 0; cell < SIZE * SIZE; cell++) {
            int row = cell / SIZE, column = cell % SIZE, stone = pass[row][column];
            int on_edge = (color == blue ? column : row) == edge;
            int through = (on_edge ? 0 : pathfinder_nearest(cost, row, column)) + (stone == empty);
            if ((stone == empty || stone == color) && through < cost[row][column]) {
                cost[row][column] = through;
                changed = 1;
            }
        }
    }
}

/* For each cell, the cost of the cheapest way across that goes through it. */
static void pathfinder_ways(int pass[][SIZE], int color, int way[][SIZE])
{
    int cell, beyond[SIZE][SIZE];
    pathfinder_costs(pass, color, 0, way);
    pathfinder_costs(pass, color, SIZE - 1, beyond);
    for (cell = 0; cell < SIZE * SIZE; cell++)
        way[cell / SIZE][cell % SIZE] += beyond[cell / SIZE][cell % SIZE];
}

void pathfinder(int pass[][SIZE], int color, int temp[2])
{
    int cell, own[SIZE][SIZE], other[SIZE][SIZE];
    long best = -1;
    pathfinder_ways(pass, color, own);
    pathfinder_ways(pass, color == blue ? green : blue, other);
    for (cell = 0; cell < SIZE * SIZE; cell++) {
        int row = cell / SIZE, column = cell % SIZE;
        long cost = (own[row][column] * 4L * FAR + other[row][column]) * 16 + rand() % 16;
        if (pass[row][column] == empty && (best < 0 || cost < best)) {
            best = cost;
            temp[0] = row;
            temp[1] = column;
        }
    }
}
