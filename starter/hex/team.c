/* An entry to the AI Wars contest: Hex on 14 by 14.
 *
 * pass[row][column] is empty, blue or green, and color is ours. Blue starts and joins left and
 * right; green joins top and bottom. Put the row in temp[0] and the column in temp[1].
 *
 * The function must have the file's name, and every other function must start with it. */

#include <stdlib.h>

#define SIZE 14

/* The six cells that touch a cell, as steps in row and column. */
static const int team_steps[6][2] = {{0, -1}, {0, 1}, {-1, 0}, {-1, 1}, {1, -1}, {1, 0}};

static int team_holds(int pass[][SIZE], int row, int column, int color)
{
    return row >= 0 && row < SIZE && column >= 0 && column < SIZE && pass[row][column] == color;
}

/* How good an empty cell is. This is the function to improve. */
static int team_score(int pass[][SIZE], int row, int column, int color)
{
    int along = color == blue ? column : row;
    int across = color == blue ? row : column;
    int score = -abs(across - SIZE / 2);
    int i;

    /* It is good to carry a chain of ours onwards, */
    for (i = 0; i < 6; i++) {
        int onwards = team_steps[i][color == blue] != 0;
        if (onwards && team_holds(pass, row + team_steps[i][0], column + team_steps[i][1], color))
            score += 10;
    }
    /* and of little use to lay a stone abreast of one that we have. */
    for (i = 0; i < SIZE; i++) {
        if ((color == blue ? pass[i][along] : pass[along][i]) == color)
            score -= 15;
    }
    return score;
}

void team(int pass[][14], int color, int temp[2])
{
    int row, column, best = 0, found = 0;

    for (row = 0; row < SIZE; row++) {
        for (column = 0; column < SIZE; column++) {
            if (pass[row][column] == empty) {
                int score = team_score(pass, row, column, color);
                if (!found || score > best) {
                    found = 1;
                    best = score;
                    temp[0] = row;
                    temp[1] = column;
                }
            }
        }
    }
}
